"""The source for feeds, and the Web port, over HTTP and local files."""

import datetime as dt
from collections.abc import Set
from pathlib import Path

import httpx2

from masthead.adapters.documents.html_text import blocks_from_html, page_from_html
from masthead.adapters.sources.feeds import fields
from masthead.adapters.sources.feeds.discovery import candidates
from masthead.adapters.sources.feeds.formats import decoded, read_feed
from masthead.adapters.sources.feeds.http import MEGABYTE, Download, Http
from masthead.adapters.sources.feeds.lists import locate, read_list
from masthead.domain.articles.addresses import host, is_web, without_password
from masthead.domain.articles.documents import Block
from masthead.domain.errors import MastheadError, Outage
from masthead.domain.ingest.entries import Contents
from masthead.domain.ingest.feeds import Bookmark, Feed
from masthead.ports.sources import FeedResponse, Unreadable
from masthead.ports.web import Page

FEED_BYTES = 32 * MEGABYTE
PAGE_BYTES = 5 * MEGABYTE
PAGE_TAGS = 100_000  # extraction has no deadline, and 5 MB of tiny paragraphs would take it minutes

_FEED_TYPES = "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"
_PAGE_TYPES = "text/html, application/xhtml+xml, */*;q=0.5"


class Reader:
    def __init__(self, http: Http) -> None:
        self._http = http
        self._opened: dict[str, Download] = {}  # fetched to see whether it was a list, and it was not

    def locate(self, typed: str) -> str:
        return locate(typed) if typed.strip() else ""

    def listed(self, listing: str | bytes) -> list[Feed]:
        feeds = self._listed_at(listing) if isinstance(listing, str) else read_list(decoded(listing), "the list")
        if not feeds:
            name = without_password(listing) if isinstance(listing, str) else "That file"
            raise MastheadError(f"{name} lists no feeds. Give an OPML file or a list of addresses.")
        return feeds

    def read(self, address: str, bookmark: Bookmark, since: dt.datetime) -> FeedResponse:
        got = self._opened.pop(address, None) or self._open(address, bookmark, host(address))
        if got.status == httpx2.codes.NOT_MODIFIED:
            return FeedResponse(None)
        latest = Bookmark(etag=_echoable(got, "etag"), modified=_echoable(got, "last-modified"))
        return FeedResponse(_contents(got), latest, moved_to=got.url if got.moved else "")

    def find(self, address: str) -> Feed:
        """Given a site, the feed that it offers."""
        got = self._open(address, Bookmark(), host(address))
        try:
            return Feed(url=got.url if got.moved else address, title=_contents(got).title)
        except Unreadable:
            if not is_web(address):
                raise
        for url in candidates(got.body, got.url):
            try:
                found = self._open(url, Bookmark(), host(address))
                return Feed(url=found.url if found.moved else url, title=_contents(found).title)
            except Unreadable as error:
                if error.passing and host(url) == host(address):  # the site is struggling: guess no further
                    raise
        raise Unreadable("it is not a feed, and the site offers none")

    def page(self, url: str, trusted: Set[str]) -> Page:
        got = self._http.get(url, limit=PAGE_BYTES, trusted=trusted, headers={"Accept": _PAGE_TYPES})
        kind = got.headers.get("content-type", "").partition(";")[0].strip().lower()
        if kind and "html" not in kind and not kind.startswith("text/"):
            raise Unreadable(f"it is {fields.line(kind)}, not a web page")
        if got.body.count(b"<") > PAGE_TAGS:
            raise Unreadable(f"it has more than {PAGE_TAGS:,} tags")
        page = page_from_html(got.body)
        return Page(fields.line(page.title), fields.line(page.publisher), page.blocks)

    def blocks(self, html: str) -> tuple[Block, ...]:
        return blocks_from_html(html[:PAGE_BYTES])

    def _listed_at(self, typed: str) -> list[Feed]:
        if not (address := self.locate(typed)):
            raise MastheadError(f"{typed[:80]!r} is not a file or a web address. Only http and https are read.")
        try:
            got = self._open(address, Bookmark(), host(address))
        except Unreadable as error:
            fault = Outage if error.passing else MastheadError
            raise fault(f"Cannot read {without_password(typed)}: {error}. Check the file or address.") from error
        feeds = read_list(decoded(got.body, got.headers.get("content-type", "")), got.url)
        if feeds is None:
            self._opened[address] = got
            return [Feed(url=address)]
        return feeds

    def _open(self, address: str, bookmark: Bookmark, trusted_host: str) -> Download:
        if not is_web(address):
            return Download(address, httpx2.codes.OK, httpx2.Headers(), _read_file(Path(address)))
        headers = {"Accept": _FEED_TYPES, "If-None-Match": bookmark.etag, "If-Modified-Since": bookmark.modified}
        sent = {name: value for name, value in headers.items() if value}
        return self._http.get(address, limit=FEED_BYTES, trusted={trusted_host}, headers=sent)


def _contents(got: Download) -> Contents:
    base = without_password(got.url) if is_web(got.url) else ""
    return read_feed(got.body, base, got.headers.get("content-type", ""))


def _echoable(got: Download, header: str) -> str:
    """A header's value, if it can be sent back."""
    value = got.headers.get(header, "")
    return value if value.isascii() and len(value) < 1_000 else ""


def _read_file(path: Path) -> bytes:
    if not path.is_absolute():
        raise Unreadable("it is not an http or https address")
    try:
        with path.open("rb") as file:
            body = file.read(FEED_BYTES + 1)
    except OSError as error:
        raise Unreadable((error.strerror or "it cannot be opened").lower()) from error
    if len(body) > FEED_BYTES:
        raise Unreadable(f"it is larger than the limit of {FEED_BYTES // MEGABYTE} MB")
    return body
