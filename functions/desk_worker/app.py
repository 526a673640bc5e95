"""What the curator asked of the desk and a page cannot wait for: a fetch, a run, a revision, an approval."""

from masthead.desk.stack import carry_out
from masthead.lambdas import Event, Invocation, entry_point


@entry_point
def handler(event: Event, call: Invocation) -> Event:
    return {"summary": carry_out(call.context, call.settings, event)}
