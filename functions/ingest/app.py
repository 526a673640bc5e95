"""The day's work: read the feeds, classify what is new, and tell the curator."""

from masthead.lambdas import Event, Invocation, count, step
from masthead.wiring.schedule import scheduled_day


@step
def handler(event: Event, call: Invocation) -> str:
    summary = scheduled_day(call.context, call.settings, day_off=event.get("day_off", False))
    count(call, "MorningKept")  # an alarm goes off after a day without this
    return summary
