"""The curator's feeds, with the health of each."""

from masthead.domain.ingest.feeds import Feed
from masthead.ports import Table
from masthead.store.repository import Repository


class Feeds:
    def __init__(self, table: Table) -> None:
        self._feeds = Repository(table, "feeds", "feed#", Feed)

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
        self._feeds.update(lambda stored: (stored or feed).listed_as(feed, subscribed=True), feed.key)

    def remove(self, feed: Feed) -> None:
        self._feeds.delete(feed.key)

    def record(self, feed: Feed) -> Feed:
        """Store how a reading went. A feed that was removed while it was being read stays removed."""
        return self._feeds.update(
            lambda stored: feed.listed_as(feed, subscribed=bool(stored and stored.subscribed)), feed.key
        )

    def move(self, feed: Feed, url: str) -> None:
        moved = feed.moved_to(url)
        self._feeds.put(moved, moved.key)
        if moved.key != feed.key:
            self.remove(feed)
