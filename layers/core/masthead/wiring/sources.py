"""The sources of articles, assembled."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pydantic import Field, PositiveFloat

from masthead import wiring
from masthead.ports.sources import ArticleSource, Sources, Unreadable
from masthead.settings import Environment, Settings

STARTER = Path(__file__).parents[1] / "adapters" / "sources" / "feeds" / "starter.opml"


class SourceSettings(Environment):
    fetch_seconds: PositiveFloat = 15  # for one feed or page, redirects included
    readwise_url: str = Field(default="https://readwise.io/api/v3", validation_alias="READWISE_BASE_URL")


def sources(settings: Settings) -> Sources:
    from masthead.adapters.sources.feeds.http import Http
    from masthead.adapters.sources.feeds.reader import Reader

    reader = Reader(Http(settings.user_agent, SourceSettings.read().fetch_seconds))
    return Sources(reader, reader, {scheme: partial(make, settings) for scheme, make in ACCOUNTS.items()})


def _mail_folder(settings: Settings) -> ArticleSource:
    from masthead.adapters.sources.mail.imap import MailFolder

    server, user, password = (_needed(settings, name) for name in ("IMAP_HOST", "IMAP_USER", "IMAP_PASSWORD"))
    return MailFolder(server, user, password, SourceSettings.read().fetch_seconds)


def _readwise(settings: Settings) -> ArticleSource:
    from masthead.adapters.sources.feeds.http import Http
    from masthead.adapters.sources.readwise import Readwise

    own = SourceSettings.read()
    return Readwise(Http(settings.user_agent, own.fetch_seconds), own.readwise_url, _needed(settings, "READWISE_TOKEN"))


ACCOUNTS: dict[str, Callable[[Settings], ArticleSource]] = {  # by how their addresses begin
    "imap": _mail_folder,
    "readwise": _readwise,
}


def _needed(settings: Settings, variable: str) -> str:
    if not (value := wiring.secret(settings, variable)):
        raise Unreadable(f"it is not set up. {wiring.how_to_set(settings, variable)}")
    if not value.isprintable():
        raise Unreadable(f"{variable} has a line break or the like in it")
    return value
