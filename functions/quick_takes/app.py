"""Round 1."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.quick_takes import quick_takes


@step
def handler(event: Event, call: Invocation) -> str:
    return quick_takes(call.room, event["run"])
