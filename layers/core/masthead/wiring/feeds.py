"""Ingest, assembled."""

import datetime as dt
from pathlib import Path

from pydantic import PositiveFloat

from masthead.domain.articles import Article
from masthead.ports.web import Web
from masthead.settings import Environment, Settings
from masthead.steps import ingest as ingesting
from masthead.steps import links
from masthead.steps.newsroom import Newsroom

STARTER = Path(__file__).parents[1] / "adapters" / "feeds" / "starter.opml"


class FeedSettings(Environment):
    fetch_seconds: PositiveFloat = 15  # for one feed or page, redirects included


def web(settings: Settings) -> Web:
    from masthead.adapters.feeds.http import Http
    from masthead.adapters.feeds.reader import Reader

    return Reader(Http(settings.user_agent, FeedSettings.read().fetch_seconds))


def ingest(
    room: Newsroom, settings: Settings, *, feeds: str | None, present: dt.datetime, pages: bool
) -> ingesting.Report:
    return ingesting.ingest(room, web(settings), feeds=feeds, present=present, pages=pages)


def ingest_link(room: Newsroom, settings: Settings, url: str, present: dt.datetime) -> Article:
    return links.ingest_link(room, web(settings), url, present)
