"""Round 2: argue the disputes."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.debate.challenge import challenge


@step
def handler(event: Event, call: Invocation) -> str:
    return challenge(call.context, event["run"])
