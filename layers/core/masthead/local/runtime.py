"""Step Functions on a laptop: moto interprets the deployed ASL, and its tasks call the deployed handlers."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

import boto3
from moto import mock_aws

from masthead import project
from masthead.adapters.aws.step_functions import StepFunctions
from masthead.domain.errors import MastheadError
from masthead.lambdas import Invocation
from masthead.local.lambda_seam import real_invocations
from masthead.local.template import deployment
from masthead.ports import Executions

if TYPE_CHECKING:
    from mypy_boto3_stepfunctions import SFNClient

_REGION = "us-east-1"
_ROLE = "arn:aws:iam::123456789012:role/local"
_log = logging.getLogger(__name__)


class _Overheard(StepFunctions):
    """Each step's line is taken from its handler, because reading moto's history costs a tenth of a run's CPU."""

    def __init__(self, client: "SFNClient", state_machine: str, lines: list[str]) -> None:
        super().__init__(client, state_machine)
        self._lines = lines

    def start(self, name: str, payload: dict[str, Any]) -> str:
        self._lines.clear()
        return super().start(name, payload)

    def summaries(self, arn: str) -> list[str]:
        return list(self._lines)


@contextmanager
def local_executions(call: Invocation) -> Iterator[Executions]:
    deployed = deployment(project.ROOT)
    lines: list[str] = []

    def invoke(function: str, event: dict[str, Any]) -> dict[str, Any]:
        try:
            result = deployed.handlers[function](event, call)
        except MastheadError:
            raise
        except Exception:
            _log.exception("%s crashed; this is a bug in Masthead", function)
            raise
        if result.get("summary"):
            lines.append(result["summary"])
        return result

    logging.getLogger("moto").setLevel(logging.CRITICAL)  # it logs each error that the ASL goes on to catch
    config: Any = {"stepfunctions": {"execute_state_machine": True}, "lambda": {"use_docker": False}}
    with _apart_from_aws(), mock_aws(config=config), real_invocations(invoke):
        client = boto3.client("stepfunctions", region_name=_REGION)
        machine = client.create_state_machine(name="week", definition=deployed.definition, roleArn=_ROLE)
        yield _Overheard(client, machine["stateMachineArn"], lines)


@contextmanager
def _apart_from_aws() -> Iterator[None]:
    """A profile or an endpoint in the curator's environment must not break a local run, or send it anywhere."""
    ours = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")} | {
        "AWS_DEFAULT_REGION": _REGION,
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    with patch.dict(os.environ, ours, clear=True):
        yield
