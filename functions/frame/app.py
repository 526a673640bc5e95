"""Round 2: frame the disputes."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.framing import frame


@step
def handler(event: Event, call: Invocation) -> str:
    return frame(call.room, event["run"])
