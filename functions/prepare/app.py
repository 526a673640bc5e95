"""Take up the run that the execution was given or, on the schedule, freeze this week's."""

from masthead.lambdas import Event, Invocation, entry_point, paused
from masthead.steps.llm.asking import Pending
from masthead.steps.runs.attempts import claim
from masthead.wiring.executions import executions
from masthead.wiring.schedule import NoRun, scheduled_run


@entry_point
def handler(event: Event, call: Invocation) -> Event:
    machine = executions(event["state_machine"])
    try:
        wanted = event["input"].get("run") or scheduled_run(call.context, call.settings, machine)
    except Pending:
        return paused()
    if isinstance(wanted, NoRun):
        return {"run": None, "done": True, "summary": wanted.reason}
    run = claim(call.context, machine, wanted, event["execution"])
    members = [member.id for member in (*run.panel.judges, run.panel.moderator)]
    return {
        "run": run.id,
        "kind": run.kind,
        "members": members,
        "done": True,
        "summary": f"The run {run.id} is frozen.",
    }
