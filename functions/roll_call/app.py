"""Record who was absent, and stop the run if too few verdicts came in."""

from masthead.lambdas import Event, Invocation, cause_of, entry_point
from masthead.steps.evaluation.roll_call import Failure, roll_call


@entry_point
def handler(event: Event, call: Invocation) -> Event:
    failures = [
        Failure(branch["member"], cause_of(error), fatal=error["Error"] == "Stopped")
        for branch in event["branches"]
        if (error := branch.get("error"))
    ]
    return {"run": event["run"], "kind": event["kind"], "summary": roll_call(call.context, event["run"], failures)}
