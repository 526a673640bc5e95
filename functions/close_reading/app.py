"""Every member reads again what could reach the shortlist."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.evaluation.close_reading import close_reading


@step
def handler(event: Event, call: Invocation) -> str:
    return close_reading(call.context, event["run"])
