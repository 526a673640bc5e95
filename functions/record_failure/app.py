"""Put the cause of a failure on the run, so that it can be told and resumed."""

from masthead.lambdas import Event, Invocation, cause_of, entry_point
from masthead.steps.runs.attempts import record_failure


@entry_point
def handler(event: Event, call: Invocation) -> Event:
    run_id = event["state"].get("run")
    cause = record_failure(call.context, run_id, event["execution"], cause_of(event["state"]["error"]))
    return {"run": run_id, "cause": cause, "summary": "The run has stopped."}
