"""The steps behind each kind of slow work."""

from dataclasses import replace
from typing import assert_never

from masthead import wiring
from masthead.desk.desk import Desk
from masthead.domain.curation.revisions import Changes
from masthead.domain.desk.jobs import Job, Outcome, Task
from masthead.domain.values import counted
from masthead.steps.curation.decide import decide, refuse_conflicts
from masthead.steps.curation.reports import merge_notes, new_warnings
from masthead.steps.curation.revise import revise, with_edits
from masthead.steps.desk import jobs
from masthead.steps.ingest.morning import morning
from masthead.steps.runs.start import Week, start_week
from masthead.wiring.delivery import deliver, targets
from masthead.wiring.sources import sources


def carry_out(desk: Desk, job: Job) -> Outcome:
    return jobs.carry_out(desk.context, job, lambda context: work(replace(desk, context=context), job.task))


def work(desk: Desk, task: Task) -> Outcome:
    match task.kind:
        case "fetch":
            return _fetch(desk, task.catch_up)
        case "week":
            return _week(desk, task.fresh)
        case "finish":
            return _finish(desk, task.run)
        case "revise":
            return _revise(desk, task.run, task.changes or Changes())
        case "approve":
            return _approve(desk, task.run)
        case _:
            assert_never(task.kind)


def _fetch(desk: Desk, catch_up: bool) -> Outcome:
    options = replace(desk.reading, catch_up=catch_up)
    read = morning(desk.context, sources(desk.settings), desk.panel, desk.models, desk.present, options)
    return Outcome(text=read.summary, details=read.report.failures)


def _week(desk: Desk, fresh: bool) -> Outcome:
    templates = wiring.templates(desk.settings)
    week = Week(desk.panel, desk.models, desk.present, templates, fresh=fresh, options=desk.reading)
    return _finish(desk, start_week(desk.context, sources(desk.settings), week, tell=lambda line: None).id)


def _revise(desk: Desk, run_id: str, changes: Changes) -> Outcome:
    desk.host.gather(desk.context, run_id)
    return _finish(desk, revise(desk.context, run_id, changes).id)


def _finish(desk: Desk, run_id: str) -> Outcome:
    desk.host.finish(desk.context, run_id)
    state = desk.context.runs.state(run_id)
    if state.status != "finished":
        return Outcome(text="The panel is still at work. Follow it on the Week page.")
    desk.host.write(desk.context, run_id)
    if state.revision == 1:
        return Outcome(text="The draft is ready.")
    notes = merge_notes(desk.context, desk.context.runs.open(run_id).record())
    return Outcome(text=f"Revision {state.revision} is ready.", details=tuple(notes))


def _approve(desk: Desk, run_id: str) -> Outcome:
    """A revision that takes in the curator's edits is made first. They must see its warnings before it is approved."""
    context = desk.context
    if notes := desk.host.gather(context, run_id):
        return Outcome(text="Not approved yet. Read the text, then approve again.", details=tuple(notes), failed=True)
    refuse_conflicts(context, run_id)  # before a revision is paid for
    if (edited := with_edits(context, run_id).id) != run_id:
        made = _finish(desk, edited)
        if context.runs.state(edited).status != "finished":
            return made
        if warnings := new_warnings(context, context.runs.open(edited).record()):
            found = counted(len(warnings), "new warning")
            return Outcome(text=f"Not approved yet: your edits have {found}. Look, then approve again.", failed=True)
    decide(context, edited, "approved", context.now())
    desk.host.write(context, edited)
    if desk.sample or not targets(desk.settings):
        return Outcome(text="Approved. Copy it with the button, or download the e-mail under More.")
    return Outcome(text=f"Approved. {deliver(context, desk.settings, edited)}")
