"""The work that the schedules start, with the stack's own panel, model and feeds."""

import datetime as dt
from dataclasses import dataclass, replace

from masthead import wiring
from masthead.domain.errors import MastheadError
from masthead.domain.models import Cast
from masthead.domain.panel import Panel
from masthead.domain.run import RunState
from masthead.ports import Executions
from masthead.settings import Settings
from masthead.steps.arrivals import finish_arrivals
from masthead.steps.asking import WRAP_UP, Pending
from masthead.steps.attempts import at_work, begin_attempt
from masthead.steps.classify import classify
from masthead.steps.newsroom import Newsroom
from masthead.steps.prepare import freeze_week, run_to_resume, what_changed
from masthead.store.backup import refuse_half_imported
from masthead.store.schedule import Schedule

# Seconds of the morning's one invocation that earlier work may not use.
TO_POST = 90  # Slack takes a message a second
TO_CLASSIFY = 120  # in which calls may start; the longest that one may take is kept as well

OUT_OF_TIME = "Time ran short, so some articles are left for tomorrow. `masthead ingest --stack NAME` takes them now."


@dataclass(frozen=True)
class NoRun:
    reason: str


def scheduled_day(room: Newsroom, settings: Settings, *, day_off: bool = False) -> str:
    """The curator hears of every working morning, and of a broken one before its error is raised."""
    from masthead.wiring.slack import post_digest

    if day_off:
        return "A day off."
    present = room.now().astimezone(settings.timezone)
    failures: list[str] = []
    try:
        if until := Schedule(room.table).paused_until(present.date()):
            return f"Paused through {until}."
        summary, done = _morning(room, settings, present, failures)
    except Exception as error:
        cause = str(error) if isinstance(error, MastheadError) else f"The ingest crashed with {type(error).__name__}."
        post_digest(room, settings, present, failures, cause)
        raise
    return f"{summary} {post_digest(room, settings, present, failures, None if done else OUT_OF_TIME)}".strip()


def scheduled_run(room: Newsroom, settings: Settings, executions: Executions) -> str | NoRun:
    """Gives the id of today's run. Schedules can fire twice, so one that exists is taken up again."""
    present = room.now().astimezone(settings.timezone)
    if until := Schedule(room.table).paused_until(present.date()):
        return NoRun(f"Paused through {until}, so there is no issue this week.")
    refuse_half_imported(room.table)
    panel = wiring.panel(settings)
    cast = wiring.cast(settings, panel)
    state = _todays_run(room, panel, cast, present.date())
    if state is None:
        classify(room, panel, cast, present)  # what an outage left pending must not read as a quiet week
        state = freeze_week(room, panel, cast, present, wiring.templates(settings))
    elif at_work(state, executions):
        return NoRun(f"Another execution is already working on the run {state.id}.")
    return begin_attempt(room, state.id).id


def _morning(room: Newsroom, settings: Settings, present: dt.datetime, failures: list[str]) -> tuple[str, bool]:
    """What happened, and whether there was time for all of it. The failing feeds are added to `failures`."""
    from masthead.wiring.feeds import ingest

    refuse_half_imported(room.table)
    panel = wiring.panel(settings)
    reading = _keeping(room, TO_POST + TO_CLASSIFY + room.limits.call_seconds + WRAP_UP)
    report = ingest(reading, settings, feeds=None, present=present, pages=True)
    failures.extend(report.failures)
    if not report.done:
        finish_arrivals(reading, present.date())  # what was read goes on, with whatever text it has
    try:
        classified = classify(_keeping(room, TO_POST), panel, wiring.cast(settings, panel), present)
    except Pending:
        return f"{report.summary} Time ran short while classifying.", False
    return f"{report.summary} {classified}", report.done


def _keeping(room: Newsroom, seconds: float) -> Newsroom:
    return replace(room, seconds_left=lambda: room.seconds_left() - seconds)


def _todays_run(room: Newsroom, panel: Panel, cast: Cast, today: dt.date) -> RunState | None:
    """A trial with another panel or model is passed over: it must not cost the curator the week's issue."""
    state = run_to_resume(room, panel, today, dated=True)
    return None if state and what_changed(room, state, panel, cast) else state
