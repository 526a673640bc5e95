"""The morning's reading: every feed, then the pages behind the teasers, then the stories."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from masthead.domain.articles.addresses import host
from masthead.domain.errors import MastheadError, Outage
from masthead.domain.ingest.entries import BACKLOG_AGE, sightings
from masthead.domain.ingest.feeds import Feed, distinct, publishers_by_site, refuse_too_many
from masthead.domain.values import counted
from masthead.ports.web import FeedResponse, Unreadable, Web
from masthead.steps.articles.search import update_index
from masthead.steps.context import Context
from masthead.steps.ingest.arrivals import fetch_pages, finish_arrivals
from masthead.steps.ingest.fetching import TO_STORE, fetch_each
from masthead.steps.ingest.sightings import Outcome, take_in
from masthead.store.ingest.feeds import Feeds, Round

ROUND_LIFE = dt.timedelta(hours=6)  # an unfinished round older than this is begun again


@dataclass(frozen=True)
class Report:
    feeds: int  # how many were tried
    new: int
    backlog: int
    failures: tuple[str, ...]  # a line for each failing feed
    stale: bool  # no feed has had an article for a week
    done: bool  # False when time ran short: call again for the rest

    @property
    def summary(self) -> str:
        failed = f" ({len(self.failures)} failed)" if self.failures else ""
        backlog = f", {self.backlog:,} more kept as backlog" if self.backlog else ""
        line = f"Read {counted(self.feeds, 'feed')}{failed}: {counted(self.new, 'new article')}{backlog}."
        if not self.done:
            return f"{line} Time ran short, and the rest is pending."
        return f"{line} Nothing is fresh: no feed has an article from the last seven days." if self.stale else line


def ingest(context: Context, web: Web, *, feeds: str | None, present: dt.datetime, pages: bool) -> Report:
    """Read the feeds that `feeds` names, or else the stored list."""
    store = Feeds(context.table)
    chosen = _chosen(store, web, feeds)
    trusted = {host(feed.url) for feed in chosen}
    began, read_already = _resume(store, chosen, context.now())
    unread = [feed for feed in chosen if feed not in read_already]

    morning = _Morning(context, web, present, trusted, publishers_by_site(chosen))
    tried = read_already + morning.read(unread)
    done = len(tried) == len(chosen) and (not pages or fetch_pages(context, web, trusted))
    done = done and finish_arrivals(context, present.date())
    if done:
        store.round.delete()
        update_index(context)
    else:
        store.round.put(Round(began=began))

    failures = tuple(f"{feed.name}: {feed.last_error}." for feed in tried if feed.failures)
    if len(failures) == len(chosen):
        others = f" The other {counted(len(failures) - 1, 'feed')} failed too." if len(failures) > 1 else ""
        raise Outage(f"No feed could be read. {failures[0]}{others} Check the addresses and the connection.")
    stale = not any(present.date() - day <= BACKLOG_AGE for feed in tried for day in feed.arrivals)
    return Report(len(tried), morning.outcomes["new"], morning.outcomes["backlog"], failures, stale, done)


def _chosen(store: Feeds, web: Web, address: str | None) -> list[Feed]:
    if address is None:
        if subscribed := store.subscribed():
            return subscribed
        raise MastheadError("There are no feeds. Give --feeds, or add some: masthead feeds import FILE (or --starter).")
    if (known := store.get(address)) and known.last_success:  # one feed, so it need not be fetched to find that out
        return [known.model_copy(update={"url": address})]
    listed = distinct(web.listed(address))
    refuse_too_many(len(listed))
    stored = {feed.key: feed for feed in store.known()}
    return [stored.get(feed.key, feed).model_copy(update={"url": feed.url}) for feed in listed]


def _resume(store: Feeds, feeds: Sequence[Feed], now: dt.datetime) -> tuple[dt.datetime, list[Feed]]:
    """When this round began, and the feeds that an earlier call in it has dealt with."""
    unfinished = store.round.get()
    if unfinished is None or now - unfinished.began > ROUND_LIFE:
        return now, []
    return unfinished.began, [feed for feed in feeds if feed.last_tried and feed.last_tried >= unfinished.began]


@dataclass(frozen=True)
class _Morning:
    context: Context
    web: Web
    present: dt.datetime
    trusted: Set[str]
    publishers: Mapping[str, str]
    outcomes: Counter[Outcome] = field(default_factory=Counter)

    def read(self, feeds: Sequence[Feed]) -> list[Feed]:
        """The feeds that there was time for, as they now stand."""
        store = Feeds(self.context.table)
        tried = []
        for feed, reading in fetch_each(self.context, "Reading feeds", feeds, lambda feed: feed.url, self._fetch):
            now = self.context.now()
            if isinstance(reading, Unreadable):
                wait_until = now + dt.timedelta(seconds=reading.retry_after) if reading.retry_after else None
                tried.append(store.record(feed.failed(str(reading), now, wait_until)))
                continue
            if (read := self._take_in(feed, reading, now)) is None:
                break
            tried.append(store.record(read))
            if reading.moved_to and tried[-1].subscribed:
                store.move(tried[-1], reading.moved_to)
        return tried

    def _fetch(self, feed: Feed) -> FeedResponse:
        now = self.context.now()
        if feed.wait_until and feed.wait_until > now:
            raise Unreadable(feed.last_error, retry_after=(feed.wait_until - now).total_seconds())
        reading = self.web.feed(feed.url, feed.validators_at(now), self.trusted)
        if reading.contents and reading.contents.postdates(self.present, now):
            raise Unreadable(f"all its articles are from well after {self.present.date()}, so check --as-of")
        return reading

    def _take_in(self, feed: Feed, reading: FeedResponse, now: dt.datetime) -> Feed | None:
        """None when time ran out part way. The feed then counts as unread, and what was stored stays stored."""
        days: list[dt.date] = []
        if reading.contents:
            for sighting in sightings(reading.contents, feed, self.present, self.publishers):
                if self.outcomes["new"] + self.outcomes["backlog"] and self.context.seconds_left() < TO_STORE:
                    return None
                outcome = take_in(self.context, self.web, sighting)
                self.outcomes[outcome] += 1
                article = sighting.article
                if outcome != "known" and (article.published or not article.backlog):
                    days.append((article.published or self.present).date())
            feed = feed.read_in_full(reading.contents.title, reading.validators, now)
        return feed.carried(days, self.present.date()).succeeded(now)
