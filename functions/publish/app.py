"""Mark the run finished."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.runs.kinds import publish


@step
def handler(event: Event, call: Invocation) -> str:
    return publish(call.context, event["run"])
