"""Group the shortlist into threads."""

from masthead.lambdas import Event, Invocation, step
from masthead.steps.debate.threads import form_threads


@step
def handler(event: Event, call: Invocation) -> str:
    return form_threads(call.context, event["run"])
