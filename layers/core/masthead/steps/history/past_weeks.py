"""What a backtest takes from the store. Nothing here writes to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from masthead.domain.articles.marks import Mark
from masthead.domain.errors import MastheadError
from masthead.domain.history.backtest import PastWeek
from masthead.domain.history.memory import Resets
from masthead.domain.history.summary import IssueSummary
from masthead.domain.runs.pool import pool, story_mark
from masthead.domain.runs.run import RunState, Source
from masthead.steps.context import Context
from masthead.steps.history.recall import issues_before, summaries
from masthead.store.history import History
from masthead.store.runs import RunStore


@dataclass(frozen=True)
class Past:
    weeks: Sequence[PastWeek]  # oldest first
    before: Sequence[IssueSummary]  # the issues before the first of them
    resets: Resets


def past(context: Context, panel_id: str, weeks: int) -> Past:
    """The panel's latest weeks."""
    if not (issues := issues_before(context, panel_id)):
        raise MastheadError("There is no finished, unrejected issue to replay. Make one with `masthead run`.")
    marks = context.marks.all()
    return Past(
        weeks=[_week(context, issue, marks) for issue in issues[-weeks:]],
        before=summaries(context, issues[:-weeks]),
        resets=History(context.table).resets_of(panel_id),
    )


def _week(context: Context, issue: RunState, marks: Mapping[str, Mark]) -> PastWeek:
    run_store = context.runs.open(issue.id)
    directions = run_store.run.directions
    sources = sorted((*run_store.sources.values(), *_marked_down(context, run_store)), key=lambda source: source.id)
    marked_up = {s.id for s in sources if story_mark(marks.get(copy, Mark()) for copy in (s.id, *s.copies)).up}
    return PastWeek(
        date=issue.date,
        sources={source.id: source.unmarked() for source in sources},
        wanted=frozenset({*marked_up, *directions.added} - {*directions.dropped}),
        survey=run_store.survey(),
        summary=History(context.table).summaries.get(issue.id),
    )


def _marked_down(context: Context, run_store: RunStore) -> list[Source]:
    """The stories that only a mark kept out. Leaving them out would do part of the selector's work for it."""
    out = (article for article, departure in run_store.departures.items() if departure.exit == "marked_down")
    return pool(filter(None, map(context.articles.get, out)), {}, [], run_store.run.panel.rules).sources
