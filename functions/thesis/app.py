"""Round 3."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.debate.thesis import thesis


@step
def handler(event: Event, call: Invocation) -> str:
    return thesis(call.context, event["run"])
