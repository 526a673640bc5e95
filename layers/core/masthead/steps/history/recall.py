"""Reading the latest issues back, as a memory for the panel and a taste for classification; and forgetting them."""

import datetime as dt
from collections.abc import Sequence

from masthead.domain.history.memory import REMEMBERED, Resets, remember, taste_line, telling_marks
from masthead.domain.history.summary import IssueSummary
from masthead.domain.panel.panel import Member, Panel
from masthead.domain.runs.pool import earlier_issues, without_trials
from masthead.domain.runs.run import Memory, RunState
from masthead.steps.context import Context
from masthead.store.history import History


def issues_before(context: Context, panel_id: str, day: dt.date = dt.date.max) -> list[RunState]:
    """Oldest first. With no day, all that next week's run will count, this week's draft included."""
    return without_trials(earlier_issues(context.runs.states.values(), panel_id, day))


def summaries(context: Context, issues: Sequence[RunState]) -> list[IssueSummary]:
    return History(context.table).of(issues[-REMEMBERED:])


def recall(context: Context, panel: Panel, issues: Sequence[RunState]) -> Memory:
    return remember(summaries(context, issues), context.marks.all(), panel, History(context.table).resets_of(panel.id))


def taste(context: Context, panel: Panel, issues: Sequence[RunState]) -> tuple[str, ...]:
    """A mark tells from the next morning, without waiting for an issue, and fades with the issue that saw it."""
    forgotten = (issue.frozen_at for issue in issues[:-REMEMBERED])
    since = max((History(context.table).resets_of(panel.id).panel, *forgotten))
    marks = context.marks.all()
    articles = map(context.articles.get, telling_marks(marks, since))
    return tuple(taste_line(article.title, marks[article.id]) for article in articles if article)


def reset(context: Context, panel: Panel, member: Member | None = None) -> None:
    """Have one member, or else the whole panel, forget every issue so far."""

    def moved(stored: Resets | None) -> Resets:
        if member is None:
            return Resets(panel=context.now())
        stored = stored or Resets()
        return Resets(panel=stored.panel, members=stored.members | {member.id: context.now()})

    History(context.table).resets.update(moved, panel.id)
