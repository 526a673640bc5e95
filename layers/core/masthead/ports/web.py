"""What ingest needs from the web, and from files that stand in for it."""

from collections.abc import Set
from dataclasses import dataclass, field
from typing import Protocol

from masthead.domain.articles.documents import Block
from masthead.domain.ingest.entries import Contents
from masthead.domain.ingest.feeds import Feed, Validators

HOST_CONNECTIONS = 2


class Unreadable(Exception):
    """One feed or page could not be had. The message is the cause, as a clause with no full stop."""

    def __init__(self, cause: str, *, passing: bool = False, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.passing = passing  # another try, later, may work
        self.retry_after = retry_after  # seconds


@dataclass(frozen=True)
class FeedResponse:
    contents: Contents | None  # None: nothing has changed
    validators: Validators = field(default_factory=Validators)
    moved_to: str = ""  # its new address, when every redirect on the way was permanent


@dataclass(frozen=True)
class Page:
    title: str
    publisher: str
    blocks: tuple[Block, ...]


class Web(Protocol):
    """Safe to call from several threads. `trusted` holds the hosts of the curator's own feeds, which alone may
    be at private addresses."""

    def listed(self, address: str) -> list[Feed]:
        """The feeds in an OPML file or a list of addresses. Anything else is taken to be one feed."""

    def feed(self, address: str, validators: Validators, trusted: Set[str]) -> FeedResponse:
        """Raises Unreadable."""

    def contents(self, address: str) -> Contents:
        """One feed, read once at an address that the curator typed. Raises Unreadable."""

    def discover(self, address: str) -> Feed:
        """The feed at an address, or the one that the site there offers. Raises Unreadable."""

    def page(self, url: str, trusted: Set[str]) -> Page:
        """Raises Unreadable."""

    def blocks(self, html: str) -> tuple[Block, ...]:
        """The text of an entry."""
