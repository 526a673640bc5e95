"""The curator's signals, each an item of its own, so that marking never waits for anything else."""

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

    def all(self) -> dict[str, Mark]:
        grouped = groupby(self._signals.values(), key=lambda signal: signal.article)
        return {article: mark for article, signals in grouped if (mark := fold(signals)).at}
