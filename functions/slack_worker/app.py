"""What a curator asked for in Slack and would take too long there: a link, a revision, a decision."""

from masthead.lambdas import Event, Invocation, entry_point
from masthead.wiring.slack import carry_out


@entry_point
def handler(event: Event, call: Invocation) -> Event:
    return {"summary": carry_out(call.context, call.settings, event)}
