"""Choose what runs."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.issue.picks import choose_picks


@step
def handler(event: Event, call: Invocation) -> str:
    return choose_picks(call.context, event["run"])
