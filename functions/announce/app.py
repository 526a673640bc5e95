"""Tell the curator in Slack that the draft is ready, or why it is not."""

from masthead.lambdas import Event, Invocation, entry_point
from masthead.wiring.slack import announce


@entry_point
def handler(event: Event, call: Invocation) -> Event:
    return event | {"summary": announce(call.context, call.settings, event.get("run"), event.get("cause"))}
