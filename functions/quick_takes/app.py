"""Round 1."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.debate.takes import quick_takes


@step
def handler(event: Event, call: Invocation) -> str:
    return quick_takes(call.context, event["run"])
