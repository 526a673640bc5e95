"""Round 3."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.thesis import thesis


@step
def handler(event: Event, call: Invocation) -> str:
    return thesis(call.room, event["run"])
