"""Executions of the week's state machine, whether AWS or moto is behind the client."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from botocore.exceptions import BotoCoreError, ClientError

from masthead.domain.errors import Outage
from masthead.ports import Execution

if TYPE_CHECKING:
    from mypy_boto3_stepfunctions import SFNClient


class StepFunctions:
    def __init__(self, client: "SFNClient", state_machine: str) -> None:
        self._client = client
        self._state_machine = state_machine

    def start(self, name: str, payload: dict[str, Any]) -> str:
        with _translated():
            started = self._client.start_execution(
                stateMachineArn=self._state_machine, name=name, input=json.dumps(payload)
            )
        return started["executionArn"]

    def describe(self, arn: str) -> Execution | None:
        # Imported data can name an execution in the home that it came from.
        if not arn.startswith(self._state_machine.replace(":stateMachine:", ":execution:") + ":"):
            return None
        with _translated():
            try:
                found = self._client.describe_execution(executionArn=arn)
            except self._client.exceptions.ExecutionDoesNotExist:
                return None
        if found["status"] == "RUNNING":
            return Execution("running")
        return Execution("succeeded" if found["status"] == "SUCCEEDED" else "failed", found.get("cause") or "")

    def summaries(self, arn: str) -> list[str]:
        with _translated():
            pages = self._client.get_paginator("get_execution_history").paginate(executionArn=arn)
            exits = [event for page in pages for event in page["events"] if event["type"] == "TaskStateExited"]
        outputs = (json.loads(event["stateExitedEventDetails"].get("output", "{}")) for event in exits)
        # A task whose error was caught passes on its input, which holds the line before it.
        return [output["summary"] for output in outputs if output.get("summary") and "error" not in output]


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (BotoCoreError, ClientError) as error:
        raise Outage(f"Step Functions could not be used: {error}") from error
