"""Write the draft."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.runs.kinds import draft


@step
def handler(event: Event, call: Invocation) -> str:
    return draft(call.context, event["run"])
