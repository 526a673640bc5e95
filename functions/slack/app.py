"""The HTTP API: Slack's events and clicks, and a draft's pages. Slack waits three seconds, so nothing slow is here."""

from masthead.lambdas import Event, Invocation, entry_point
from masthead.wiring.slack import respond


@entry_point
def handler(event: Event, call: Invocation) -> Event:
    return respond(call.context, call.settings, event)
