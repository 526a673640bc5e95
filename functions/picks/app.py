"""Plan the pieces."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.issue.plan import plan


@step
def handler(event: Event, call: Invocation) -> str:
    return plan(call.context, event["run"])
