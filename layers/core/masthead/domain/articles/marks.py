"""The curator's marks, folded from signals that may arrive late, twice or out of order."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from masthead.domain.values import Value

NOTE_LIMIT = 2_000  # characters


class Signal(Value):
    """The latest word from one origin: the command line, one person's reaction, one reply.

    A signal with neither vote nor note is one that was taken back.
    """

    article: str
    origin: str
    at: datetime
    vote: Literal["up", "down", "clear"] | None = None
    note: str = ""
    partner: str | None = None  # the article that this one is to run with


class Mark(Value):
    vote: Literal["up", "down"] | None = None
    note: str = ""
    pairs: tuple[str, ...] = ()  # the articles that it was paired with
    at: datetime | None = None  # when it last changed

    @property
    def up(self) -> bool:
        return self.vote == "up"

    @property
    def down(self) -> bool:
        return self.vote == "down"


def fold(signals: Iterable[Signal]) -> Mark:
    """The latest vote wins and notes add up; `clear` wipes whatever came before it."""
    vote: Literal["up", "down"] | None = None
    notes: list[str] = []
    pairs: list[str] = []
    at = None
    for signal in sorted(signals, key=lambda signal: (signal.at, bool(signal.note), signal.origin)):
        if signal.vote == "clear":
            vote, notes, pairs = None, [], []
        elif signal.vote:
            vote = signal.vote
        if signal.note:
            notes.append(signal.note)
        if signal.partner:
            pairs.append(signal.partner)
        if signal.vote or signal.note:
            at = signal.at
    return Mark(vote=vote, note="\n".join(notes), pairs=tuple(pairs), at=at) if vote or notes else Mark()
