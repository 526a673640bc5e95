"""One member reads the pool."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.runs.kinds import evaluate


@step
def handler(event: Event, call: Invocation) -> str:
    return evaluate(call.context, event["run"], event["member"])
