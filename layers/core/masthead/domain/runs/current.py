"""Which revision of an issue is current. Every command goes by this."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from masthead.domain.runs.run import RunState


@dataclass(frozen=True)
class Issue:
    """All the runs and revisions of one panel on one day."""

    panel: str
    date: dt.date
    revisions: tuple[RunState, ...]  # finished or not, oldest first

    @property
    def current(self) -> RunState | None:
        return current(self.revisions)

    @property
    def approved(self) -> RunState | None:
        return _approved(self.revisions)

    @property
    def latest(self) -> RunState:
        """The current revision, unless one that was asked for since then has not finished."""
        last = max(self.revisions, key=last_chosen)
        return (self.current or last) if last.status == "finished" else last


def by_issue(states: Iterable[RunState]) -> list[Issue]:
    """Oldest first."""
    runs: dict[tuple[str, dt.date], list[RunState]] = defaultdict(list)
    for state in sorted(states, key=lambda state: state.rank):
        if state.is_issue:
            runs[state.panel, state.date].append(state)
    issues = (Issue(panel, date, tuple(revisions)) for (panel, date), revisions in runs.items())
    return sorted(issues, key=lambda issue: (issue.date, max(map(last_chosen, issue.revisions))))


def current(revisions: Iterable[RunState]) -> RunState | None:
    """The finished revision that was last made or approved. Rejecting it falls back only on an approved one."""
    finished = [revision for revision in revisions if revision.status == "finished"]
    latest = max(finished, key=last_chosen, default=None)
    if latest and latest.decision == "rejected":
        return _approved(finished) or latest
    return latest


def last_chosen(revision: RunState) -> tuple[dt.datetime, tuple[dt.date, int, int]]:
    """Sorts the revision that the curator last asked for or approved after the others."""
    approval = revision.decided_at if revision.decision == "approved" else None
    return max(revision.made, approval or revision.made), revision.rank


def _approved(revisions: Iterable[RunState]) -> RunState | None:
    chosen = [revision for revision in revisions if revision.decision == "approved"]
    return max(chosen, key=lambda revision: (revision.decided_at or revision.made, revision.rank), default=None)
