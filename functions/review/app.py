"""Check every sentence, and run the five audits."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.issue.review import review


@step
def handler(event: Event, call: Invocation) -> str:
    return review(call.context, event["run"])
