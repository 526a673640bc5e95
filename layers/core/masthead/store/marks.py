"""The curator's signals, each an item of its own, so that marking never waits for anything else."""

from collections.abc import Container, Iterable
from itertools import groupby

from masthead.domain.articles.marks import Mark, Signal, fold
from masthead.ports import Table
from masthead.store.repository import Repository


class Marks:
    def __init__(self, table: Table) -> None:
        self._signals = Repository(table, "marks", "signal#", Signal)

    def record(self, signal: Signal) -> None:
        """Keep the newest signal from each origin, in whatever order they arrive."""
        self._signals.update(
            lambda stored: stored if stored and stored.at > signal.at else signal,
            f"{signal.article}#{signal.origin}",
        )

    def on(self, article_id: str) -> Mark:
        return fold(self._signals.values(f"{article_id}#"))

    def among(self, article_ids: Container[str]) -> dict[str, Mark]:
        """One query, however many are wanted."""
        return _folded(self._signals.chosen(lambda key: key.partition("#")[0] in article_ids))

    def all(self) -> dict[str, Mark]:
        return _folded(self._signals.values())


def _folded(signals: Iterable[Signal]) -> dict[str, Mark]:
    grouped = groupby(signals, key=lambda signal: signal.article)
    return {article: mark for article, own in grouped if (mark := fold(own)).at}
