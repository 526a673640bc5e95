"""Beginning the week, from a command or the desk: take up its run, or do the morning's work and freeze a new one."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from masthead.domain.errors import MastheadError
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.run import RunState
from masthead.ports.sources import Sources
from masthead.steps.context import Context
from masthead.steps.ingest.ingest import ReadOptions, Report, ingest
from masthead.steps.ingest.morning import morning
from masthead.steps.llm.estimate import Quote, estimate_rest, estimate_week
from masthead.steps.runs.freeze import freeze_week, run_to_resume, what_changed

Tell = Callable[[str], None]


@dataclass(frozen=True)
class Week:
    panel: Panel
    models: Models
    present: dt.datetime
    templates: Mapping[str, str]
    fresh: bool = False  # start over, in place of resuming
    dated: bool = False  # the curator named the day, so no other day's run is resumed
    options: ReadOptions = field(default_factory=ReadOptions)


def start_week(context: Context, sources: Sources, week: Week, tell: Tell) -> RunState:
    if state := _begun(context, week):
        if change := what_changed(context, state, week.panel, week.models):
            raise MastheadError(change)
        if state.status == "finished":
            tell(f"The run {state.id} is already finished. Add --fresh to start over.")
        else:
            tell(f"Resuming the run {state.id}.")
        return state
    read = morning(context, sources, week.panel, week.models, week.present, week.options, partial(_tell_of, tell))
    tell(read.classified)
    return freeze_week(context, week.panel, week.models, week.present, week.templates)


def price_week(context: Context, sources: Sources, week: Week, tell: Tell) -> Quote:
    """What `start_week` and the run would cost. The sources are read, and no model is called."""
    if state := _begun(context, week):
        if not (change := what_changed(context, state, week.panel, week.models)):
            return estimate_rest(context, state.id)
        tell(f"{change} This is the price of starting over.")
    _tell_of(tell, ingest(context, sources, week.panel, week.present, week.options))
    return estimate_week(context, week.panel, week.models, week.present)


def _begun(context: Context, week: Week) -> RunState | None:
    return None if week.fresh else run_to_resume(context, week.panel, week.present.date(), dated=week.dated)


def _tell_of(tell: Tell, report: Report) -> None:
    for line in (*report.notices, report.summary):
        tell(line)
