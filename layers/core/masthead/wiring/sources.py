"""The sources of articles, assembled."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pydantic import PositiveFloat

from masthead.ports.sources import ArticleSource, Sources
from masthead.settings import Environment, Settings

STARTER = Path(__file__).parents[1] / "adapters" / "sources" / "feeds" / "starter.opml"

ACCOUNTS: dict[str, Callable[[Settings], ArticleSource]] = {}


class FeedSettings(Environment):
    fetch_seconds: PositiveFloat = 15  # for one feed or page, redirects included


def sources(settings: Settings) -> Sources:
    from masthead.adapters.sources.feeds.http import Http
    from masthead.adapters.sources.feeds.reader import Reader

    reader = Reader(Http(settings.user_agent, FeedSettings.read().fetch_seconds))
    return Sources(reader, reader, {scheme: partial(make, settings) for scheme, make in ACCOUNTS.items()})
