"""The curator's feeds, with the health of each, and where an ingest that ran out of time had got to."""

import datetime as dt

from masthead.domain.ingest.feeds import Feed
from masthead.domain.values import Value
from masthead.ports import Table
from masthead.store.repository import Repository


class Round(Value):
    """One pass over the feeds that is not finished."""

    began: dt.datetime


class Feeds:
    def __init__(self, table: Table) -> None:
        self._feeds = Repository(table, "feeds", "feed#", Feed)
        self.round = Repository(table, "feeds", "round", Round)

    def get(self, url: str) -> Feed | None:
        return self._feeds.get(Feed(url=url).key)

    def known(self) -> list[Feed]:
        """The subscribed feeds, and those that were only ever named by --feeds."""
        return sorted(self._feeds.values(), key=lambda feed: (feed.folder.casefold(), feed.name.casefold()))

    def subscribed(self) -> list[Feed]:
        return [feed for feed in self.known() if feed.subscribed]

    def failing(self) -> list[Feed]:
        return [feed for feed in self.subscribed() if feed.failures]

    def subscribe(self, feed: Feed) -> None:
        """Whatever is known of its health is kept."""
        chosen = {"url": feed.url, "title": feed.title, "folder": feed.folder, "subscribed": True}
        self._feeds.update(lambda stored: (stored or feed).model_copy(update=chosen), feed.key)

    def remove(self, feed: Feed) -> None:
        self._feeds.delete(feed.key)

    def record(self, feed: Feed) -> Feed:
        """Store how a reading went. A feed that was removed while it was being read stays removed."""
        return self._feeds.update(
            lambda stored: feed.model_copy(update={"subscribed": bool(stored and stored.subscribed)}), feed.key
        )

    def move(self, feed: Feed, url: str) -> None:
        moved = feed.model_copy(update={"url": url})
        self._feeds.put(moved, moved.key)
        if moved.key != feed.key:
            self.remove(feed)
