"""The curator's holiday."""

import datetime as dt

from masthead.domain.values import Value
from masthead.ports import Table
from masthead.store.repository import Repository


class Pause(Value):
    until: dt.date  # the last day off, in the curator's time zone


class Schedule:
    def __init__(self, table: Table) -> None:
        self._pause = Repository(table, "schedule", "pause", Pause)

    def pause(self, until: dt.date) -> None:
        self._pause.put(Pause(until=until))

    def resume(self) -> None:
        self._pause.delete()

    def paused_until(self, today: dt.date) -> dt.date | None:
        pause = self._pause.get()
        return pause.until if pause and today <= pause.until else None
