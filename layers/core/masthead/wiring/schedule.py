"""The work that the schedules start, with the stack's own panel, model and feeds."""

from masthead import wiring
from masthead.settings import Settings
from masthead.steps.attempts import begin_attempt
from masthead.steps.classify import classify
from masthead.steps.newsroom import Newsroom
from masthead.steps.prepare import freeze_week, run_to_resume


def scheduled_day(room: Newsroom, settings: Settings) -> str:
    from masthead.wiring.feeds import ingest

    panel, present = wiring.panel(settings), room.now().astimezone(settings.timezone)
    report = ingest(room, settings, feeds=None, present=present, pages=True)
    return f"{report.summary} {classify(room, panel, wiring.cast(settings, panel), present)}"


def scheduled_run(room: Newsroom, settings: Settings) -> str:
    """Gives the id of today's run. Schedules can fire twice, so one that exists is taken up again."""
    panel, present = wiring.panel(settings), room.now().astimezone(settings.timezone)
    cast = wiring.cast(settings, panel)
    state = run_to_resume(room, panel, cast, present.date(), dated=True)
    if state is None:
        classify(room, panel, cast, present)  # what an outage left pending must not read as a quiet week
        state = freeze_week(room, panel, cast, present, wiring.templates(settings))
    return begin_attempt(room, state.id).id
