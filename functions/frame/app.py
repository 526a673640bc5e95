"""Round 2: frame the disputes."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.runs.kinds import frame


@step
def handler(event: Event, call: Invocation) -> str:
    return frame(call.context, event["run"])
