"""What every handler shares: its context, its log line and metric, and the shape of its answer."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, wraps
from typing import TYPE_CHECKING, Any

from masthead import wiring
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.steps.llm.asking import Pending

# Powertools is imported when first used, which the function that answers Slack from cold never does.
if TYPE_CHECKING:
    from aws_lambda_powertools import Logger
    from aws_lambda_powertools.utilities.typing import LambdaContext

Event = dict[str, Any]
CAUSE_LIMIT = 1_000  # characters


@dataclass(frozen=True)
class Invocation:
    """A handler's surroundings. On a laptop it stands in for the Lambda context, so handlers share no globals."""

    settings: Settings
    context: Context
    on_aws: bool = False


Handler = Callable[[Event, "LambdaContext | Invocation"], Event]


def entry_point(work: Callable[[Event, Invocation], Event]) -> Handler:
    @wraps(work)
    def handler(event: Event, lambda_context: "LambdaContext | Invocation") -> Event:
        call = lambda_context if isinstance(lambda_context, Invocation) else _on_aws(lambda_context)
        result = work(event, call)
        if call.on_aws and "summary" in result:
            _logger().info(result["summary"], extra={key: event.get(key) for key in ("run", "member")})
            count(call, "StepFinished" if result.get("done", True) else "StepPaused")
        return result

    return handler


def step(work: Callable[[Event, Invocation], str]) -> Handler:
    """A state that may need several invocations. It passes on its input, with `done` and a line of `summary`."""

    @wraps(work)
    def resumable(event: Event, call: Invocation) -> Event:
        try:
            return event | {"done": True, "summary": work(event, call)}
        except Pending:
            return event | paused()

    return entry_point(resumable)


def paused() -> Event:
    return {"done": False, "summary": "Out of time; going on in a new invocation."}


def count(call: Invocation, metric: str, value: float = 1) -> None:
    if call.on_aws:
        from aws_lambda_powertools.metrics import MetricUnit, single_metric

        with single_metric(name=metric, unit=MetricUnit.Count, value=value, namespace="Masthead") as emitted:
            emitted.add_dimension(name="table", value=call.settings.table or "none")


def cause_of(error: Mapping[str, str]) -> str:
    """One line from what a Catch hands on. A handler's own error comes as JSON; the service's, as text."""
    cause = error.get("Cause") or error["Error"]
    try:
        message = json.loads(cause)["errorMessage"]
    except (ValueError, TypeError, KeyError):
        return cause[:CAUSE_LIMIT]
    ours = error["Error"] in ("MastheadError", "Outage", "Stopped")
    return (message if ours else f"{error['Error']}: {message}")[:CAUSE_LIMIT]


def _on_aws(lambda_context: "LambdaContext") -> Invocation:
    settings = Settings.read()
    context = replace(
        wiring.context(settings), seconds_left=lambda: lambda_context.get_remaining_time_in_millis() / 1000
    )
    return Invocation(settings, context, on_aws=True)


@cache
def _logger() -> "Logger":
    from aws_lambda_powertools import Logger

    return Logger(service="masthead")
