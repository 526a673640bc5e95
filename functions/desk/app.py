"""The desk's pages, behind the HTTP API."""

from masthead.desk.stack import respond
from masthead.lambdas import Event, Invocation, entry_point


@entry_point
def handler(event: Event, call: Invocation) -> Event:
    return respond(call.context, call.settings, event)
