"""What ingest needs from the web besides feeds: pages, lists of feeds, and the text of HTML."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Protocol

from masthead.domain.articles.documents import Block
from masthead.domain.ingest.feeds import Feed

HOST_CONNECTIONS = 2


@dataclass(frozen=True)
class Page:
    title: str
    publisher: str
    blocks: tuple[Block, ...]


class Web(Protocol):
    """Safe to call from several threads."""

    def locate(self, typed: str) -> str:
        """A web address or an absolute path, or nothing."""

    def listed(self, listing: str | bytes) -> list[Feed]:
        """The feeds in an OPML file or a list, given by its address or whole. Any other address is one feed."""

    def page(self, url: str, trusted: Set[str]) -> Page:
        """Raises Unreadable. `trusted` holds the hosts of the curator's own feeds, which alone may be private."""

    def blocks(self, html: str) -> tuple[Block, ...]:
        """The text of an entry."""
