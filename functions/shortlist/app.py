"""Score the pool and seat the shortlist."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.shortlist import shortlist


@step
def handler(event: Event, call: Invocation) -> str:
    return shortlist(call.room, event["run"])
