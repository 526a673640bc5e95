"""What is kept for later weeks: issue's summary, and when the curator had a panel forget."""

from collections.abc import Iterable

from masthead.domain.history.memory import Resets
from masthead.domain.history.summary import IssueSummary
from masthead.domain.runs.run import RunState
from masthead.ports import Table
from masthead.store.repository import Repository


class History:
    def __init__(self, table: Table) -> None:
        self.summaries = Repository(table, "history", "digest#", IssueSummary)  # by run id
        self.resets = Repository(table, "history", "resets#", Resets)  # by panel id

    def of(self, issues: Iterable[RunState]) -> list[IssueSummary]:
        return [digest for issue in issues if (digest := self.summaries.get(issue.id))]

    def resets_of(self, panel_id: str) -> Resets:
        return self.resets.get(panel_id) or Resets()
