"""Changing the curator's list of feeds."""

from collections.abc import Sequence

from masthead.domain.articles.addresses import canonical, site
from masthead.domain.errors import MastheadError
from masthead.domain.ingest.feeds import Feed, distinct, refuse_too_many
from masthead.steps.context import Context
from masthead.store.ingest.feeds import Feeds


def subscribe(context: Context, feeds: Sequence[Feed]) -> list[Feed]:
    """Add the feeds that are not on the list already, and give those. Past the limit, none is added."""
    store = Feeds(context.table)
    listed = {feed.key for feed in store.subscribed()}
    new = [feed for feed in distinct(feeds) if feed.key not in listed]
    refuse_too_many(len(listed) + len(new))
    for feed in new:
        store.subscribe(feed)
    return new


def unsubscribe(context: Context, name: str, address: str) -> Feed:
    """Remove the feed at `address`, or else the only one whose title or site is `name`. Its articles stay."""
    store = Feeds(context.table)
    listed = store.subscribed()
    matches = (
        [feed for feed in listed if address in (feed.url, feed.address)]
        or [feed for feed in listed if canonical(feed.url) == canonical(address)]
        or [feed for feed in listed if _goes_by(feed, name)]
    )
    if not matches:
        raise MastheadError(f"No feed on the list is {name!r}. See them with: masthead feeds list")
    if len(matches) > 1:
        addresses = ", ".join(feed.address for feed in matches[:5])
        raise MastheadError(f"{name!r} could be any of {addresses}. Give the address of one.")
    store.remove(matches[0])
    return matches[0]


def _goes_by(feed: Feed, name: str) -> bool:
    name = name.strip().casefold()
    as_site = name.rpartition("://")[2].removeprefix("www.").rstrip("/")
    return bool(as_site) and (name == feed.title.casefold() or as_site == site(feed.url))
