"""Where articles come from: feeds on the web or in files, and the curator's accounts elsewhere."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from masthead.domain.ingest.entries import Contents
from masthead.domain.ingest.feeds import Bookmark, Feed
from masthead.ports.web import Web


class Unreadable(Exception):
    """One feed or page could not be had. The message is the cause, as a clause with no full stop."""

    def __init__(self, cause: str, *, passing: bool = False, retry_after: float | None = None, status: int = 0) -> None:
        super().__init__(cause)
        self.passing = passing  # another try, later, may work
        self.retry_after = retry_after  # seconds
        self.status = status  # if an HTTP server refused


@dataclass(frozen=True)
class FeedResponse:
    contents: Contents | None  # None: nothing has changed
    bookmark: Bookmark = field(default_factory=Bookmark)
    moved_to: str = ""  # its new address, when every redirect on the way was permanent


class ArticleSource(Protocol):
    """It changes nothing at the other end, is safe to call from several threads, and fails only with Unreadable."""

    def find(self, address: str) -> Feed:
        """The feed at an address, once it is known to be readable."""

    def read(self, address: str, bookmark: Bookmark, since: dt.datetime) -> FeedResponse:
        """All that is new after the bookmark or, without one, after `since`. Giving more does no harm."""


@dataclass(frozen=True)
class Sources:
    web: Web
    feeds: ArticleSource  # for web addresses and files
    accounts: Mapping[str, Callable[[], ArticleSource]]  # by how their addresses begin, as in imap:Newsletters

    def at(self, address: str) -> ArticleSource:
        """Raises Unreadable for an account that is not set up."""
        return self.accounts[_scheme(address)]() if self.is_account(address) else self.feeds

    def is_account(self, address: str) -> bool:
        return _scheme(address) in self.accounts

    def locate(self, typed: str) -> str:
        """The address that the curator means, or nothing."""
        if self.is_account(typed):
            return f"{_scheme(typed)}:{typed.partition(':')[2].strip()}".rstrip(":")
        return self.web.locate(typed)


def _scheme(address: str) -> str:
    return address.partition(":")[0].strip().lower()
