"""What models have answered and what that cost, for one run or one day's classification."""

import datetime as dt
from collections.abc import Sequence

from masthead.domain.llm.models import Spending, Usage
from masthead.domain.values import Value
from masthead.ports import Table
from masthead.store.repository import Repository


class Exchange(Value):
    """One paid-for reply, exactly as it came."""

    text: str
    fault: str = ""
    attempt: int = 0  # the run's attempt that asked


class Answers:
    """Replies are read through to a run's ancestors, so a revision pays only for what is new."""

    def __init__(self, table: Table, partition: str, ancestors: Sequence[str] = (), attempt: int = 0) -> None:
        self._repositories = [Repository(table, name, "answer#", Exchange) for name in (partition, *ancestors)]
        self.ledger = Repository(table, partition, "spent#", Spending)
        self.attempt = attempt

    @property
    def spent(self) -> Usage:
        return sum((line.usage for line in self.ledger.values()), Usage())

    def get(self, key: str) -> Exchange | None:
        return next((found for repository in self._repositories if (found := repository.get(key))), None)

    def put(self, key: str, exchange: Exchange) -> None:
        self._repositories[0].put(exchange, key)


def days_answers(table: Table, day: dt.date) -> Answers:
    """Each pass over the queue is a new attempt, so that a failure stored earlier in the day is asked again."""
    return Answers(table, f"day#{day}", attempt=len(Answers(table, f"day#{day}").ledger.values()))
