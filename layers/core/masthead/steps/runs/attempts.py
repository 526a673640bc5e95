"""A run outlives its executions: each attempt is a new one, and only one at a time may work on the run."""

import math
import time
from collections.abc import Callable

from masthead.domain.errors import MastheadError
from masthead.domain.runs.run import Run, RunState
from masthead.ports import Execution, Executions
from masthead.steps.context import Context
from masthead.store.backup.transfer import refuse_half_imported

_HISTORY_EVERY = 1.5  # seconds; reading the history costs far more than reading the status


def begin_attempt(context: Context, run_id: str) -> RunState:
    def raised(state: RunState | None) -> RunState:
        state = state or context.runs.state(run_id)
        return state.progressed(attempt=state.attempt + 1)

    refuse_half_imported(context.table)
    return context.runs.states.update(raised, run_id)


def start(context: Context, executions: Executions, run_id: str) -> str:
    """Gives the ARN of the execution that is working on the run, starting one if none is."""
    if running := at_work(context.runs.state(run_id), executions):
        return running
    return executions.start(f"{run_id}-attempt-{begin_attempt(context, run_id).attempt}", {"run": run_id})


def claim(context: Context, executions: Executions, run_id: str, execution: str) -> Run:
    """Name this execution in the run's state, unless another has it."""

    def claimed(state: RunState | None) -> RunState:
        state = state or context.runs.state(run_id)
        if state.status == "finished":
            return state
        if state.execution != execution and at_work(state, executions):
            raise MastheadError(f"Another execution is already working on the run {run_id}.")
        return state.progressed(execution=execution, status="running", error="")

    context.runs.states.update(claimed, run_id)
    return context.runs.open(run_id).run


def record_failure(context: Context, run_id: str | None, execution: str, cause: str) -> str:
    """Gives what the curator is to be told. An execution that never held the run says nothing about it."""
    state = context.runs.states.get(run_id) if run_id else None
    if state and state.status == "finished":
        return f"The draft of {state.id} is finished, but it could not be announced: {cause}"
    if state and state.execution == execution and state.status == "running":
        context.runs.change(state.id, status="failed", error=cause)
    return cause


def follow(executions: Executions, arn: str, report: Callable[[str], None], pause: float) -> None:
    """Pass on each step's line until the execution ends, and raise its cause if it failed."""
    told, read_at = 0, -math.inf
    while True:
        execution = executions.describe(arn)
        if execution is None or execution.status != "running" or time.monotonic() - read_at > _HISTORY_EVERY:
            lines, read_at = executions.summaries(arn), time.monotonic()
            for line in lines[told:]:
                report(line)
            told = len(lines)
        if not goes_on(execution):
            return
        time.sleep(pause)


def goes_on(execution: Execution | None) -> bool:
    """Raises its cause if it failed."""
    if execution is None or execution.status == "failed":
        raise MastheadError((execution and execution.cause) or "The execution was stopped. Run again to resume.")
    return execution.status == "running"


def at_work(state: RunState, executions: Executions) -> str | None:
    """The ARN of the execution that is working on the run, if one is."""
    found = executions.describe(state.execution) if state.execution and state.status == "running" else None
    return state.execution if found and found.status == "running" else None
