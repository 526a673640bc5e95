"""The curator's list of feeds. With `files=False`, as on a stack, a feed cannot be a file on this machine."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from masthead.domain.articles.addresses import canonical, is_web, site, without_password
from masthead.domain.errors import MastheadError
from masthead.domain.ingest.entries import BACKLOG_AGE, Contents
from masthead.domain.ingest.feeds import Bookmark, Feed, distinct, refuse_too_many
from masthead.domain.values import counted
from masthead.ports.sources import Sources, Unreadable
from masthead.ports.web import Web
from masthead.steps.context import Context
from masthead.steps.ingest.fetching import fetch_each
from masthead.store.ingest.feeds import Feeds

_NO_FILES = "a stack cannot read a laptop's file"


@dataclass(frozen=True)
class Imported:
    new: int
    known: int
    left_out: tuple[str, ...]  # a line for each

    @property
    def summary(self) -> str:
        known = f"; {self.known:,} already on the list" if self.known else ""
        return f"Imported {counted(self.new, 'feed')}{known}."


def subscribed(context: Context) -> list[Feed]:
    return Feeds(context.table).subscribed()


def add_feed(context: Context, sources: Sources, typed: str, *, files: bool = True) -> str:
    """Add a feed, a site's feed or an account, once it is known to be readable. Gives a line that says so."""
    address, name = _located(sources, typed), without_password(typed)
    if Feed(url=address).is_file and not files:
        raise MastheadError(f"Cannot add {name}: a file cannot be a feed here. Give its web address.")
    try:
        feed = sources.at(address).find(address)
    except Unreadable as error:
        cure = "" if sources.is_account(address) else " Check it, or give the feed's own address."
        raise MastheadError(f"Cannot add {name}: {error}.{cure}") from error
    return f"Added {feed.name}." if subscribe(context, [feed]) else f"{feed.name} is on the list already."


def import_feeds(context: Context, web: Web, listing: str | bytes, *, files: bool = True) -> Imported:
    """`listing` is a list's address or path, or the list itself. None of its feeds is fetched."""
    faults = [(feed, _fault(feed, files=files)) for feed in distinct(web.listed(listing))]
    usable = [feed for feed, fault in faults if not fault]
    left_out = tuple(f"Left out {feed.name}: {fault}." for feed, fault in faults if fault)
    if not usable:
        raise MastheadError(f"None of those feeds can be used. {left_out[0]} Give their http or https addresses.")
    new = len(subscribe(context, usable))
    return Imported(new, len(usable) - new, left_out)


def subscribe(context: Context, feeds: Sequence[Feed]) -> list[Feed]:
    """Add the feeds that are not on the list already, and give those. Past the limit, none is added."""
    store = Feeds(context.table)
    listed = {feed.key for feed in store.subscribed()}
    new = [feed for feed in distinct(feeds) if feed.key not in listed]
    refuse_too_many(len(listed) + len(new))
    for feed in new:
        store.subscribe(feed)
    return new


def remove_feed(context: Context, web: Web, name: str) -> Feed:
    """Remove the feed at an address, or else the only one with that title or site. Its articles stay."""
    listed, address = subscribed(context), web.locate(name)
    matches = (
        [feed for feed in listed if {name, address} & {feed.url, feed.address}]
        or [feed for feed in listed if canonical(feed.url) == canonical(address)]
        or [feed for feed in listed if _goes_by(feed, name)]
    )
    if not matches:
        raise MastheadError(f"No feed on the list is {name!r}. See them with: masthead feeds list")
    if len(matches) > 1:
        addresses = ", ".join(feed.address for feed in matches[:5])
        raise MastheadError(f"{name!r} could be any of {addresses}. Give the address of one.")
    Feeds(context.table).remove(matches[0])
    return matches[0]


def preview(sources: Sources, typed: str, now: dt.datetime) -> Contents:
    """What one feed holds. Nothing is stored."""
    address = _located(sources, typed)
    try:
        contents = sources.at(address).read(address, Bookmark(), now - BACKLOG_AGE).contents
    except Unreadable as error:
        cure = "" if sources.is_account(address) else " Check that it is a feed's own address or file."
        raise MastheadError(f"Cannot read {without_password(typed)}: {error}.{cure}") from error
    return contents or Contents("", "", ())


def check_feeds(context: Context, sources: Sources, *, files: bool = True) -> list[tuple[Feed, str]]:
    """Each feed, with what is wrong with it or nothing. Nothing is stored.

    Accounts are signed in to, and feeds that were never read are read. The last ingest speaks for the rest.
    """

    def check(feed: Feed) -> object:
        if feed.is_file and not files:
            raise Unreadable(_NO_FILES)
        if sources.is_account(feed.url):
            return sources.at(feed.url).find(feed.url)
        if feed.failures:
            raise Unreadable(feed.last_error)
        return feed.last_success or sources.feeds.read(feed.url, Bookmark(), context.now())

    results = fetch_each(context, "Reading feeds", subscribed(context), lambda feed: feed.url, check)
    return [(feed, str(result) if isinstance(result, Unreadable) else "") for feed, result in results]


def _located(sources: Sources, typed: str) -> str:
    if not (address := sources.locate(typed)):
        raise MastheadError(f"{typed[:80]!r} is not a file or a web address. Only http and https are read.")
    return address


def _fault(feed: Feed, *, files: bool) -> str:
    if is_web(feed.url):
        return ""
    if not (feed.is_file and Path(feed.url).is_file()):
        return "it is neither a file nor an http or https address"
    return "" if files else _NO_FILES


def _goes_by(feed: Feed, name: str) -> bool:
    name = name.strip().casefold()
    as_site = name.rpartition("://")[2].removeprefix("www.").rstrip("/")
    return bool(as_site) and (name in (feed.title.casefold(), feed.url.casefold()) or as_site == site(feed.url))
