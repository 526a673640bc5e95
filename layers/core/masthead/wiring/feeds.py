"""Ingest, assembled."""

import datetime as dt
from pathlib import Path

from pydantic import PositiveFloat

from masthead.domain.articles.article import Article
from masthead.ports.web import Web
from masthead.settings import Environment, Settings
from masthead.steps.context import Context
from masthead.steps.ingest import ingest as ingesting
from masthead.steps.ingest import links

STARTER = Path(__file__).parents[1] / "adapters" / "sources" / "feeds" / "starter.opml"


class FeedSettings(Environment):
    fetch_seconds: PositiveFloat = 15  # for one feed or page, redirects included


def web(settings: Settings) -> Web:
    from masthead.adapters.sources.feeds.http import Http
    from masthead.adapters.sources.feeds.reader import Reader

    return Reader(Http(settings.user_agent, FeedSettings.read().fetch_seconds))


def ingest(
    context: Context, settings: Settings, *, feeds: str | None, present: dt.datetime, pages: bool
) -> ingesting.Report:
    return ingesting.ingest(context, web(settings), feeds=feeds, present=present, pages=pages)


def ingest_link(context: Context, settings: Settings, url: str, present: dt.datetime) -> Article:
    return links.ingest_link(context, web(settings), url, present)
