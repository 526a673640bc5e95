"""What the curator saved in Readwise Reader, with their notes."""

import datetime as dt
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import urlencode

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from masthead.adapters.sources.dates import moment
from masthead.adapters.sources.feeds import fields
from masthead.adapters.sources.feeds.http import MEGABYTE, Http
from masthead.adapters.sources.mail.newsletter import newsletter_text
from masthead.domain.articles.addresses import host, local_address
from masthead.domain.ingest.entries import Contents, Entry
from masthead.domain.ingest.feeds import Bookmark, Feed
from masthead.ports.sources import FeedResponse, Unreadable

LIBRARY = ("new", "later", "shortlist", "archive")  # what is in `feed` came by itself, and was not saved
MOST_PAGES = 30  # of one location
PATIENCE = 65  # seconds of waiting in one reading; the limit is 20 requests a minute

_TITLE = "Readwise Reader"


class _Saved(BaseModel):
    id: str
    parent_id: str | None = None  # a highlight has one
    category: str | None = None
    source_url: str | None = None
    title: str | None = None
    author: str | None = None
    site_name: str | None = None
    notes: str | None = None
    html_content: str | None = None
    published_date: int | str | None = None  # milliseconds, or a date
    saved_at: AwareDatetime | None = None
    created_at: AwareDatetime | None = None


class _Page(BaseModel):
    results: list[_Saved]
    cursor: str | None = Field(default=None, alias="nextPageCursor")


@dataclass
class Readwise:
    """It keeps no bookmark: a note is often written days after saving, so the recent days are read again."""

    http: Http
    base_url: str
    token: str = field(repr=False)
    _waited: float = 0

    def find(self, address: str) -> Feed:
        self._page({"location": LIBRARY[0], "limit": "1"})
        return Feed(url="readwise", title=_TITLE)

    def read(self, address: str, bookmark: Bookmark, since: dt.datetime) -> FeedResponse:
        entries = [_entry(saved) for location in LIBRARY for saved in self._updated(location, since)]
        # Archiving what was saved a year ago updates it too.
        recent = tuple(entry for entry in entries if entry.saved and entry.saved >= since)
        return FeedResponse(Contents(_TITLE, "", recent))

    def _updated(self, location: str, since: dt.datetime) -> Iterator[_Saved]:
        query = {"location": location, "updatedAfter": since.astimezone(dt.UTC).isoformat(), "withHtmlContent": "true"}
        for _ in range(MOST_PAGES):
            page = self._page(query)
            yield from (saved for saved in page.results if not saved.parent_id)
            if not page.cursor:
                return
            query["pageCursor"] = page.cursor
        raise Unreadable(f"it has more than {MOST_PAGES} pages of recent documents")

    def _page(self, query: dict[str, str]) -> _Page:
        url, headers = f"{self.base_url.rstrip('/')}/list/?{urlencode(query)}", {"Authorization": f"Token {self.token}"}
        try:
            got = self.http.get(url, limit=64 * MEGABYTE, trusted={host(url)}, headers=headers)
            return _Page.model_validate_json(got.body)
        except ValidationError as error:
            raise Unreadable("its answer is not a list of documents", passing=True) from error
        except Unreadable as error:
            if error.status in (401, 403):
                raise Unreadable("it refused READWISE_TOKEN (get one at readwise.io/access_token)") from error
            if not error.retry_after or self._waited + error.retry_after > PATIENCE:
                raise
            self._waited += error.retry_after
            time.sleep(error.retry_after)
            return self._page(query)


def _entry(saved: _Saved) -> Entry:
    html, is_mail = saved.html_content or "", saved.category == "email"
    link = "" if is_mail else fields.link(saved.source_url or "", "")
    return Entry(
        title=fields.line(saved.title or "") or link or "Untitled",
        url=link or local_address("readwise", saved.id),
        author=fields.byline([saved.author or ""]),
        # A mail's site is only the service that sent it.
        publisher=fields.byline([(saved.author if is_mail else saved.site_name) or ""]),
        published=moment(str(saved.published_date or "")),
        html="" if is_mail else html,
        whole_text=newsletter_text(html) if is_mail else None,
        saved=saved.saved_at or saved.created_at,
        note=(saved.notes or "").strip(),
    )
