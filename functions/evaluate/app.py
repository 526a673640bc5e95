"""One member reads the pool."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.evaluate import evaluate


@step
def handler(event: Event, call: Invocation) -> str:
    return evaluate(call.room, event["run"], event["member"])
