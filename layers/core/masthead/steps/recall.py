"""Reading the latest issues back, as a memory for the panel and a taste for classification; and forgetting them."""

import datetime as dt
from collections.abc import Sequence

from masthead.domain.issue_digest import IssueDigest
from masthead.domain.memory import REMEMBERED, Resets, remember, taste_line, telling_marks
from masthead.domain.panel import Member, Panel
from masthead.domain.pool import earlier_issues, without_trials
from masthead.domain.run import Memory, RunState
from masthead.steps.newsroom import Newsroom
from masthead.store.history import History


def issues_before(room: Newsroom, panel_id: str, day: dt.date = dt.date.max) -> list[RunState]:
    """Oldest first. With no day, all that next week's run will count, this week's draft included."""
    return without_trials(earlier_issues(room.runs.states.values(), panel_id, day))


def digests(room: Newsroom, issues: Sequence[RunState]) -> list[IssueDigest]:
    return History(room.table).of(issues[-REMEMBERED:])


def recall(room: Newsroom, panel: Panel, issues: Sequence[RunState]) -> Memory:
    return remember(digests(room, issues), room.marks.all(), panel, History(room.table).resets_of(panel.id))


def taste(room: Newsroom, panel: Panel, issues: Sequence[RunState]) -> tuple[str, ...]:
    """A mark tells from the next morning, without waiting for an issue, and fades with the issue that saw it."""
    forgotten = (issue.frozen_at for issue in issues[:-REMEMBERED])
    since = max((History(room.table).resets_of(panel.id).panel, *forgotten))
    marks = room.marks.all()
    articles = map(room.articles.get, telling_marks(marks, since))
    return tuple(taste_line(article.title, marks[article.id]) for article in articles if article)


def reset(room: Newsroom, panel: Panel, member: Member | None = None) -> None:
    """Have one member, or else the whole panel, forget every issue so far."""

    def moved(stored: Resets | None) -> Resets:
        if member is None:
            return Resets(panel=room.now())
        stored = stored or Resets()
        return Resets(panel=stored.panel, members=stored.members | {member.id: room.now()})

    History(room.table).resets.update(moved, panel.id)
