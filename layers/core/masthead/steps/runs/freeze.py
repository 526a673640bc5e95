"""Prepare: freeze the week's record."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence

from masthead.domain.errors import MastheadError
from masthead.domain.llm.models import Models, Usage
from masthead.domain.panel.panel import Panel
from masthead.domain.record.phrases import exit_name
from masthead.domain.runs.current import by_issue
from masthead.domain.runs.pool import (
    POOL_LIMIT,
    TRIAL_DAYS,
    Pool,
    came_within,
    carries,
    earlier_issues,
    pool,
    window_start,
    without_trials,
)
from masthead.domain.runs.run import Run, RunState, run_id
from masthead.steps.context import Context
from masthead.steps.history.recall import recall
from masthead.steps.ingest.catching_up import catch_up_advice
from masthead.store.answers import days_answers
from masthead.store.history import History


def run_to_resume(context: Context, panel: Panel, today: dt.date, *, dated: bool) -> RunState | None:
    """Today's latest run or, unless a date was asked for, a recent one that did not finish."""
    if not (issues := by_issue(state for state in _week_runs(context, panel) if state.date <= today)):
        return None
    latest = issues[-1].latest
    interrupted = not dated and latest.status != "finished" and (today - latest.date).days < TRIAL_DAYS
    return latest if latest.date == today or interrupted else None


def what_changed(context: Context, state: RunState, panel: Panel, models: Models) -> str | None:
    """Why a run cannot be resumed with this panel and these models, if it cannot."""
    run_store = context.runs.open(state.id)
    frozen = run_store.run
    # An upgrade changes the shipped panels. A run from before it goes on with the one that it froze.
    if frozen.panel != panel and not run_store.frozen.predates_this_format():
        return f"The panel has changed since the run {state.id} began. Add --fresh to start over."
    if frozen.models.name != models.name:
        return f"The run {state.id} began on the model {frozen.models.name}. Use that, or add --fresh to start over."
    return None


def week_pool(context: Context, panel: Panel, present: dt.datetime, issues: Sequence[RunState]) -> Pool:
    marks = context.marks.all()
    start = window_start(issues, present, panel.rules)
    articles = {a.id: a for a in context.articles.seen(start) if came_within(a, start, present)}
    carried = (article for article, mark in marks.items() if article not in articles and carries(mark, issues))
    articles |= {article.id: article for article in map(context.articles.get, carried) if article}
    out_by_then = (a for a in articles.values() if a.published is None or a.published <= present)
    return pool(out_by_then, marks, issues, panel.rules, History(context.table).already_run_by(panel.id))


def freeze_week(
    context: Context, panel: Panel, models: Models, present: dt.datetime, templates: Mapping[str, str]
) -> RunState:
    """Make a new run of the day. Nothing that changes after this changes the run."""
    frozen_at, today = context.now(), present.date()
    runs = _week_runs(context, panel)
    issues = earlier_issues(runs, panel.id, today)
    week = week_pool(context, panel, present, issues)
    start = window_start(issues, present, panel.rules)
    if not week.sources:
        cure = catch_up_advice(context, panel, present)
        raise MastheadError(_why_empty(week, start, cure))
    _refuse_too_large(week)
    counter = 1 + max((state.counter for state in runs if state.date == today), default=0)
    run = Run(
        id=run_id(panel.id, today, counter),
        date=today,
        question=panel.question,
        panel=panel,
        models=models,
        memory=recall(context, panel, without_trials(issues)),
        templates=dict(templates),
        feeds=week.feeds,
    )
    state = RunState(id=run.id, panel=panel.id, date=today, counter=counter, cutoff=present, frozen_at=frozen_at)
    context.runs.open(run.id).classification.put(_classification(context, start.date(), today))
    return freeze(context, run, state, week)


def _classification(context: Context, after: dt.date, today: dt.date) -> Usage:
    """The morning of the last issue belongs to that issue."""
    days = (today - dt.timedelta(days=ago) for ago in range(max(1, (today - after).days)))
    return sum((days_answers(context.table, day).spent for day in days), Usage())


def freeze(context: Context, run: Run, state: RunState, sources: Pool) -> RunState:
    """The state goes last, so a run that can be found is whole."""
    run_store = context.runs.open(run.id)
    for leftover in {key for key, _ in run_store.pool.items()} - {source.id for source in sources.sources}:
        run_store.pool.delete(leftover)  # from a freeze that was killed
    for source in sources.sources:
        run_store.pool.put(source, source.id)
    for article, departure in sources.departures.items():
        run_store.departures.put(departure, article)
    run_store.frozen.put(run)
    return context.runs.states.update(lambda stored: stored or state, run.id)


def left_out(week: Pool) -> str:
    """'12 off topic, 3 copies'."""
    return ", ".join(f"{count} {exit_name(reason)}" for reason, count in Counter(week.exits.values()).most_common())


def _week_runs(context: Context, panel: Panel) -> list[RunState]:
    return [state for state in context.runs.states.values() if state.is_issue and state.panel == panel.id]


def _refuse_too_large(week: Pool) -> None:
    if len(week.sources) > POOL_LIMIT:
        raise MastheadError(
            f"The pool has {len(week.sources):,} articles, and the limit is {POOL_LIMIT:,}. "
            "Raise `relevance` under [rules] in panel.toml, or remove some feeds."
        )


def _why_empty(week: Pool, start: dt.datetime, cure: str) -> str:
    if not week.exits:
        cure = cure or "See `masthead feeds list`, and check --as-of."
        return f"The pool is empty: no article was first seen since {start:%Y-%m-%d}. {cure}"
    cure = cure or "Mark one up, or check --as-of."
    return f"The pool is empty, because every article was left out ({left_out(week)}). {cure}"
