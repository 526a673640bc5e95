"""The work that the schedules start, with the stack's own panel, model and feeds."""

import datetime as dt
from dataclasses import dataclass

from masthead import wiring
from masthead.domain.errors import MastheadError
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.run import RunState
from masthead.ports import Executions
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.steps.ingest.classify import classify
from masthead.steps.ingest.ingest import ReadOptions
from masthead.steps.ingest.morning import keeping, morning
from masthead.steps.runs.attempts import at_work, begin_attempt
from masthead.steps.runs.freeze import freeze_week, run_to_resume, what_changed
from masthead.store.backup.transfer import refuse_half_imported
from masthead.store.schedule import Schedule
from masthead.wiring.sources import sources

TO_POST = 90  # seconds of the morning's one invocation that are kept for Slack, which takes a message a second

OUT_OF_TIME = "Time ran short, so some articles are left for tomorrow. `masthead ingest --stack NAME` takes them now."


@dataclass(frozen=True)
class NoRun:
    reason: str


def scheduled_day(context: Context, settings: Settings, *, day_off: bool = False) -> str:
    """The curator hears of every working morning, and of a broken one before its error is raised."""
    from masthead.wiring.slack import post_digest

    if day_off:
        return "A day off."
    present = context.now().astimezone(settings.timezone)
    failures: list[str] = []
    try:
        if until := Schedule(context.table).paused_until(present.date()):
            return f"Paused through {until}."
        panel = wiring.panel(settings)
        read = morning(
            keeping(context, TO_POST),
            sources(settings),
            panel,
            wiring.models(settings, panel),
            present,
            ReadOptions(),
            on_read=lambda report: failures.extend(report.failures),
        )
    except Exception as error:
        cause = str(error) if isinstance(error, MastheadError) else f"The ingest crashed with {type(error).__name__}."
        post_digest(context, settings, present, failures, cause)
        raise
    posted = post_digest(context, settings, present, failures, None if read.done else OUT_OF_TIME)
    return f"{read.summary} {posted}".strip()


def scheduled_run(context: Context, settings: Settings, executions: Executions) -> str | NoRun:
    """Gives the id of today's run. Schedules can fire twice, so one that exists is taken up again."""
    present = context.now().astimezone(settings.timezone)
    if until := Schedule(context.table).paused_until(present.date()):
        return NoRun(f"Paused through {until}, so there is no issue this week.")
    refuse_half_imported(context.table)
    panel = wiring.panel(settings)
    models = wiring.models(settings, panel)
    state = _todays_run(context, panel, models, present.date())
    if state is None:
        classify(context, panel, models, present)  # what an outage left pending must not read as a quiet week
        state = freeze_week(context, panel, models, present, wiring.templates(settings))
    elif at_work(state, executions):
        return NoRun(f"Another execution is already working on the run {state.id}.")
    return begin_attempt(context, state.id).id


def _todays_run(context: Context, panel: Panel, models: Models, today: dt.date) -> RunState | None:
    """A trial with another panel or model is passed over: it must not cost the curator the week's issue."""
    state = run_to_resume(context, panel, today, dated=True)
    return None if state and what_changed(context, state, panel, models) else state
