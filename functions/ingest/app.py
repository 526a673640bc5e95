"""The day's work: read the feeds and classify what is new. What time does not allow stays pending."""

from masthead.lambdas import Event, Invocation, count, step
from masthead.wiring.schedule import scheduled_day


@step
def handler(event: Event, call: Invocation) -> str:
    summary = scheduled_day(call.room, call.settings)
    count(call, "Ingested")
    return summary
