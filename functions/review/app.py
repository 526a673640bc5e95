"""Check every sentence, and run the five audits."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.review import review


@step
def handler(event: Event, call: Invocation) -> str:
    return review(call.room, event["run"])
