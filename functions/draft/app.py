"""Write the draft."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.draft import draft


@step
def handler(event: Event, call: Invocation) -> str:
    return draft(call.room, event["run"])
