"""Edit the whole issue."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.issue.edit import edit


@step
def handler(event: Event, call: Invocation) -> str:
    return edit(call.context, event["run"])
