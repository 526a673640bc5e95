"""Score the pool and seat the shortlist."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.evaluation.shortlist import shortlist


@step
def handler(event: Event, call: Invocation) -> str:
    return shortlist(call.context, event["run"])
