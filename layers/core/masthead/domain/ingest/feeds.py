"""A feed as it is stored: where it is, and how reading it has gone."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import PurePath
from typing import Literal, Self

from pydantic import ConfigDict, Field

from masthead.domain.articles.addresses import site, without_password
from masthead.domain.errors import MastheadError
from masthead.domain.values import Value, fingerprint

FEED_LIMIT = 1_000
REREAD_AFTER = dt.timedelta(days=3)  # well inside a week, so a server stuck on 304 turns nothing into backlog
RECENT = dt.timedelta(days=28)

FeedStatus = Literal["new", "ok", "quiet", "failing"]


class Bookmark(Value):
    """How far a source was read, in its own terms, so that it can answer with only what is new."""

    etag: str = ""
    modified: str = ""
    position: str = ""  # an account's


class Feed(Value):
    model_config = ConfigDict(validate_by_name=True)

    url: str  # a web address, a file's absolute path, or an account's address, such as imap:Newsletters
    title: str = ""
    folder: str = ""
    subscribed: bool = False  # False for one that was only named by --feeds
    bookmark: Bookmark = Field(default=Bookmark(), alias="validators")
    last_tried: dt.datetime | None = None
    last_success: dt.datetime | None = None
    last_full: dt.datetime | None = None  # the last success that was more than "not modified"
    last_error: str = ""
    last_error_at: dt.datetime | None = None
    failures: int = 0  # in a row
    wait_until: dt.datetime | None = None  # as the server asked
    arrivals: dict[dt.date, int] = {}  # noqa: RUF012 (pydantic copies it) - recent articles, by day

    @property
    def key(self) -> str:
        """By exact address: of two spellings, such as http and https, only one may still answer."""
        return fingerprint(self.url, length=16)

    @property
    def address(self) -> str:
        """The address without its password, which is safe to print."""
        return without_password(self.url)

    @property
    def is_file(self) -> bool:
        return PurePath(self.url).is_absolute()

    @property
    def name(self) -> str:
        return f"{self.title} ({self.address})" if self.title else self.address

    @property
    def status(self) -> FeedStatus:
        if self.failures:
            return "failing"
        if self.last_success is None:
            return "new"
        return "ok" if self.arrivals else "quiet"

    @property
    def articles_a_week(self) -> float:
        if not (self.arrivals and self.last_success):
            return 0
        days = (self.last_success.date() - min(self.arrivals)).days
        return round(sum(self.arrivals.values()) * 7 / min(max(days, 7), RECENT.days), 1)

    def bookmark_at(self, now: dt.datetime) -> Bookmark:
        return self.bookmark if self.last_full and now - self.last_full < REREAD_AFTER else Bookmark()

    def from_the_start(self) -> Self:
        return self._with(bookmark=Bookmark())

    def listed_as(self, listed: "Feed", *, subscribed: bool) -> Self:
        return self._with(title=listed.title or self.title, folder=listed.folder, subscribed=subscribed)

    def moved_to(self, url: str) -> Self:
        return self._with(url=url)

    def failed(self, cause: str, now: dt.datetime, retry_after: float | None = None) -> Self:
        wait_until = now + dt.timedelta(seconds=retry_after) if retry_after else None
        return self._with(
            last_tried=now, last_error=cause, last_error_at=now, failures=self.failures + 1, wait_until=wait_until
        )

    def succeeded(self, now: dt.datetime) -> Self:
        return self._with(last_tried=now, last_success=now, failures=0, wait_until=None)

    def read_in_full(self, title: str, bookmark: Bookmark, until: dt.datetime) -> Self:
        return self._with(title=self.title or title, bookmark=bookmark, last_full=until)

    def carried(self, days: Iterable[dt.date], today: dt.date) -> Self:
        """Count articles that are new to this feed, and forget the days that are no longer recent."""
        counts = Counter(self.arrivals) + Counter(days)
        return self._with(arrivals={day: count for day, count in counts.items() if today - day <= RECENT})

    def _with(self, **changes: object) -> Self:
        return self.model_validate(dict(self) | changes)


def distinct(feeds: Iterable[Feed]) -> list[Feed]:
    """Each feed once, as it was first given."""
    first: dict[str, Feed] = {}
    for feed in feeds:
        first.setdefault(feed.key, feed)
    return list(first.values())


def publishers_by_site(feeds: Iterable[Feed]) -> dict[str, str]:
    """One name for each site that is named after its publisher, whichever feed carries its articles.

    "Acme Sales" and "Acme Marketing" at blog.acme.com are both Acme, and so one source. Sharing a host is not
    enough, since unrelated writers share platforms.
    """
    titles: dict[tuple[str, str], set[str]] = defaultdict(set)
    for feed in feeds:
        if (first := re.match(r"\w+", feed.title)) and first[0].lower() in site(feed.url).split(".")[-2:-1]:
            titles[site(feed.url), first[0]].add(feed.title)
    return {at: word if len(names) > 1 else min(names) for (at, word), names in titles.items()}


def refuse_too_many(count: int) -> None:
    if count > FEED_LIMIT:
        raise MastheadError(f"That makes {count:,} feeds, and the limit is {FEED_LIMIT:,}. Leave some out.")
