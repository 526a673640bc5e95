"""What is kept for later weeks: each issue's digest, and when the curator had a panel forget."""

from collections.abc import Iterable

from masthead.domain.issue_digest import IssueDigest
from masthead.domain.memory import Resets
from masthead.domain.run import RunState
from masthead.ports import Table
from masthead.store.shelf import Shelf


class History:
    def __init__(self, table: Table) -> None:
        self.digests = Shelf(table, "history", "digest#", IssueDigest)  # by run id
        self.resets = Shelf(table, "history", "resets#", Resets)  # by panel id

    def of(self, issues: Iterable[RunState]) -> list[IssueDigest]:
        return [digest for issue in issues if (digest := self.digests.get(issue.id))]

    def resets_of(self, panel_id: str) -> Resets:
        return self.resets.get(panel_id) or Resets()
