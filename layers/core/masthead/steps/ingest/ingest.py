"""One pass over the curator's sources: read them, decide what each entry changes, and write."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from masthead.domain.articles.addresses import host
from masthead.domain.errors import MastheadError, Outage
from masthead.domain.ingest.entries import BACKLOG_AGE, candidates
from masthead.domain.ingest.feeds import Bookmark, Feed, distinct, publishers_by_site, refuse_too_many
from masthead.domain.panel.panel import Panel
from masthead.domain.values import counted
from masthead.ports.sources import FeedResponse, Sources, Unreadable
from masthead.steps.articles.search import update_index
from masthead.steps.context import Context
from masthead.steps.ingest.batch import Batch
from masthead.steps.ingest.catching_up import backlog_published, catch_up_advice, catch_up_start
from masthead.steps.ingest.fetching import TO_STORE, fetch_each
from masthead.store.ingest.feeds import Feeds


@dataclass(frozen=True)
class ReadOptions:
    feeds: str | None = None  # a list or one feed, in place of the stored list
    pages: bool = True  # fetch the pages behind teasers
    catch_up: bool = False  # what was published since the last issue is news, however late it is seen


@dataclass(frozen=True)
class Report:
    feeds: int  # how many were tried
    new: int
    backlog: int
    later: int  # entries dated after a present that is in the past
    failures: tuple[str, ...]  # a line for each failing feed
    stale: bool  # no feed has had an article for a week
    done: bool  # False when time ran short: the next ingest begins with the rest
    advice: str  # on catching up, or nothing

    @property
    def summary(self) -> str:
        failed = f" ({len(self.failures)} failed)" if self.failures else ""
        backlog = f", {self.backlog:,} more kept as backlog" if self.backlog else ""
        later = f", {self.later:,} left out as later than --as-of" if self.later else ""
        line = f"Read {counted(self.feeds, 'feed')}{failed}: {counted(self.new, 'new article')}{backlog}{later}."
        if not self.done:
            return f"{line} Time ran short, and the rest is pending."
        return f"{line} Nothing is fresh: no feed has an article from the last seven days." if self.stale else line

    @property
    def notices(self) -> tuple[str, ...]:
        return (*self.failures, self.advice) if self.advice else self.failures


@dataclass(frozen=True)
class _Read:
    feed: Feed  # with its health as it now stands
    moved_to: str = ""
    later: int = 0


def ingest(context: Context, sources: Sources, panel: Panel, present: dt.datetime, options: ReadOptions) -> Report:
    store = Feeds(context.table)
    chosen = _chosen(store, sources, options.feeds)
    batch = Batch(context, sources.web, present)
    news_since = present - BACKLOG_AGE
    if options.catch_up:
        news_since = min(news_since, catch_up_start(context, panel, present))
        chosen = [feed.from_the_start() for feed in chosen]

    read = _read_feeds(context, sources, batch, chosen, news_since, present)
    for article in backlog_published(context, news_since, present):  # missed days, or the week of a past `present`
        batch.revive(article)
    has_pages = not options.pages or batch.fetch_pages({host(feed.url) for feed in chosen})
    batch.write()
    for result in read:  # last, so that what a crash loses is read again
        if (feed := store.record(result.feed)).subscribed and result.moved_to:
            store.move(feed, result.moved_to)
    update_index(context)

    tried = [result.feed for result in read]
    failures = tuple(f"{feed.name}: {feed.last_error}." for feed in tried if feed.failures)
    if len(failures) == len(chosen):
        others = f" The other {counted(len(failures) - 1, 'feed')} failed too." if len(failures) > 1 else ""
        raise Outage(f"No feed could be read. {failures[0]}{others} Check the addresses and the connection.")
    is_fresh = batch.new or any(present.date() - day <= BACKLOG_AGE for feed in tried for day in feed.arrivals)
    later, done = sum(result.later for result in read), has_pages and len(tried) == len(chosen)
    advice = catch_up_advice(context, panel, present)
    return Report(len(tried), batch.new, batch.backlog, later, failures, stale=not is_fresh, done=done, advice=advice)


def _chosen(store: Feeds, sources: Sources, address: str | None) -> list[Feed]:
    if address is None:
        if subscribed := store.subscribed():
            return subscribed
        raise MastheadError("There are no feeds. Give --feeds, or add some: masthead feeds import FILE (or --starter).")
    if (known := store.get(address)) and known.last_success:  # one feed, so it need not be fetched to find that out
        return [known]
    is_account = sources.is_account(address)
    listed = [Feed(url=sources.locate(address))] if is_account else distinct(sources.web.listed(address))
    refuse_too_many(len(listed))
    stored = {feed.key: feed for feed in store.known()}
    return [stored.get(feed.key, feed) for feed in listed]


def _read_feeds(
    context: Context,
    sources: Sources,
    batch: Batch,
    feeds: Sequence[Feed],
    news_since: dt.datetime,
    present: dt.datetime,
) -> list[_Read]:
    """The feeds that there was time for. Those that have waited longest go first."""
    now = context.now()

    def fetch(feed: Feed) -> FeedResponse:
        if feed.wait_until and feed.wait_until > now:
            raise Unreadable(feed.last_error, retry_after=(feed.wait_until - now).total_seconds())
        since = min(news_since, (feed.last_full or present) - BACKLOG_AGE)
        return sources.at(feed.url).read(feed.url, feed.bookmark_at(now), since)

    read, publishers = [], publishers_by_site(feeds)
    in_turn = sorted(feeds, key=lambda feed: feed.last_tried.timestamp() if feed.last_tried else 0)
    for feed, response in fetch_each(context, "Reading feeds", in_turn, lambda feed: feed.url, fetch):
        if isinstance(response, Unreadable):
            read.append(_Read(feed.failed(str(response), now, response.retry_after)))
        elif result := _take_entries(context, batch, feed, response, publishers, present, now):
            read.append(result)
        else:
            break
    return read


def _take_entries(
    context: Context,
    batch: Batch,
    feed: Feed,
    response: FeedResponse,
    publishers: Mapping[str, str],
    present: dt.datetime,
    now: dt.datetime,
) -> _Read | None:
    """None when time ran out part way. The feed then counts as unread, and what was taken stays taken."""
    days: list[dt.date] = []
    later = 0
    if contents := response.contents:
        entries = tuple(entry for entry in contents.entries if not entry.came_between(present, now))
        later = len(contents.entries) - len(entries)
        for candidate in candidates(replace(contents, entries=entries), feed, present, publishers):
            if batch.backlog and context.seconds_left() < TO_STORE:
                return None
            article = candidate.article
            if batch.take(candidate) and (article.published or not article.backlog):
                days.append((candidate.entry.saved or article.published or present).date())
        if later:  # a bookmark past entries that were left out would hide them from the next reading
            feed = feed.read_in_full(contents.title, Bookmark(), present)
        else:
            feed = feed.read_in_full(contents.title, response.bookmark, now)
    return _Read(feed.carried(days, present.date()).succeeded(now), response.moved_to, later)
