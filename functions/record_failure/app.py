"""Put the cause of a failure on the run, so that it can be told and resumed."""

from masthead.lambdas import Event, Invocation, cause_of, entry_point
from masthead.steps.attempts import record_failure


@entry_point
def handler(event: Event, call: Invocation) -> Event:
    run_id, cause = event["state"].get("run"), cause_of(event["state"]["error"])
    record_failure(call.room, run_id, event["execution"], cause)
    return {"run": run_id, "cause": cause}
