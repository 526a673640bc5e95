"""Approving and rejecting a revision."""

import datetime as dt
from typing import Literal

from masthead.domain.curation.paragraphs import prose
from masthead.domain.errors import MastheadError
from masthead.domain.history.summary import clipped
from masthead.domain.runs.run import RunState
from masthead.steps.context import Context
from masthead.steps.curation.issues import finished_issue, issue_of, issue_to_act_on
from masthead.steps.curation.working_text import has_saved_edits, working_text


def decide(context: Context, run_id: str, decision: Literal["approved", "rejected"], at: dt.datetime) -> RunState:
    """The latest decision holds, in whatever order they arrive. No approval passes over a saved edit."""
    if decision == "approved":
        refuse_conflicts(context, run_id)
    if decision == "approved" and has_saved_edits(context, context.runs.state(run_id)):
        raise MastheadError(
            "This issue has edits that are in no revision yet. Approve with `masthead approve`, which takes them."
        )

    def decided(state: RunState | None) -> RunState:
        state = finished_issue(state or context.runs.state(run_id))
        return state if state.decided_at and state.decided_at > at else state.decided(decision, at)

    return context.runs.states.update(decided, run_id)


def refuse_conflicts(context: Context, run_id: str) -> None:
    """Both versions of a paragraph must not go out."""
    saved = context.runs.saved_texts.get(context.runs.state(run_id).first_run)
    if saved and saved.conflicts and (conflicts := working_text(context, run_id).unsettled):
        raise MastheadError(
            "Not approved. A paragraph was edited in two places, and both versions are in the text: "
            f"“{clipped(prose(conflicts[0].ours))}” Delete or reword one, then approve again."
        )


def issue_to_approve(context: Context, run_id: str | None) -> RunState:
    """The curator must say which they mean if they have edited a run that --fresh has replaced."""
    state = finished_issue(issue_to_act_on(context, run_id))
    others = (run for run in issue_of(context, state).revisions if run.status == "finished" and run.revision == 1)
    for other in others if run_id is None else ():
        if other.id != state.first_run and (edited := working_text(context, other.id)).unrevised:
            raise MastheadError(
                f"You have edited {edited.revision.id}, but {state.id} is current. Name the one to approve with --run."
            )
    return state
