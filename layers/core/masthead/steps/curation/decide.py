"""Approving and rejecting a revision."""

import datetime as dt
from typing import Literal

from masthead.domain.errors import MastheadError
from masthead.domain.runs.run import RunState
from masthead.steps.context import Context


def newest_issue(context: Context) -> RunState | None:
    """The last finished revision of the newest week."""
    finished = (state for state in context.runs.states.values() if (state.kind, state.status) == ("week", "finished"))
    return max(finished, key=lambda state: (state.rank, state.frozen_at), default=None)


def issue_to_act_on(context: Context, run_id: str | None) -> RunState:
    if (state := context.runs.state(run_id) if run_id else newest_issue(context)) is None:
        raise MastheadError(
            "There is no finished issue yet. Make one with `masthead run`, or add --sample for the sample's."
        )
    return state


def finished_issue(state: RunState) -> RunState:
    if (state.kind, state.status) != ("week", "finished"):
        raise MastheadError(f"The run {state.id} is not a finished issue. Finish it with `masthead run` first.")
    return state


def decide(context: Context, run_id: str, decision: Literal["approved", "rejected"], at: dt.datetime) -> RunState:
    """The latest decision holds, in whatever order they arrive."""

    def decided(state: RunState | None) -> RunState:
        state = finished_issue(state or context.runs.state(run_id))
        if state.decided_at and state.decided_at > at:
            return state
        return state.model_copy(update={"decision": decision, "decided_at": at})

    return context.runs.states.update(decided, run_id)


def approved_revision(context: Context, of: RunState) -> RunState | None:
    """Of the runs and revisions of one day's issue, the one that was approved last."""
    runs = context.runs.states.values(f"{of.panel}-{of.date}-")
    approved = [state for state in runs if state.decision == "approved"]
    return max(approved, key=lambda state: (state.decided_at or state.frozen_at, state.rank), default=None)
