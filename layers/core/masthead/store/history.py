"""What is kept for later weeks: each issue's summary, when a panel was to forget, and what ran before Masthead."""

from collections.abc import Iterable

from masthead.domain.history.memory import Resets
from masthead.domain.history.summary import IssueSummary
from masthead.domain.runs.run import RunState
from masthead.domain.voice.past_issues import AlreadyRun
from masthead.ports import Table
from masthead.store.repository import Repository


class History:
    def __init__(self, table: Table) -> None:
        self.summaries = Repository(table, "history", "digest#", IssueSummary)  # by run id
        self.resets = Repository(table, "history", "resets#", Resets)  # by panel id
        self.already_run = Repository(table, "history", "already-run#", AlreadyRun)  # by panel id

    def of(self, issues: Iterable[RunState]) -> list[IssueSummary]:
        return [digest for issue in issues if (digest := self.summaries.get(issue.id))]

    def resets_of(self, panel_id: str) -> Resets:
        return self.resets.get(panel_id) or Resets()

    def already_run_by(self, panel_id: str) -> frozenset[str]:
        return frozenset((self.already_run.get(panel_id) or AlreadyRun()).articles)
