"""The stack on moto. Each handler runs as Lambda would run it, with its own environment and its own role."""

import json
import os
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch

import boto3
from botocore.client import BaseClient
from botocore.exceptions import ClientError
from typer.testing import CliRunner

from masthead import project, wiring
from masthead.adapters.aws import secrets
from masthead.cli.app import build
from masthead.domain.errors import MastheadError
from masthead.local.lambda_seam import real_invocations
from masthead.local.template import deployment, load_handler
from masthead.settings import Settings
from masthead.steps.runs.attempts import follow
from masthead.wiring.executions import executions
from tests.support.aws.cloudformation import STACK, Stack, arn, source
from tests.support.aws.quick_moto import quick_moto


@dataclass(frozen=True)
class Call:
    function: str
    action: str
    resource: str


def masthead(*arguments, typed=None):
    """A command, in this process. Its result has `output` and, if it was refused, `refusal`."""
    result = CliRunner().invoke(build(), [str(argument) for argument in arguments], input=typed)
    if result.exception and not isinstance(result.exception, MastheadError):
        raise result.exception
    return SimpleNamespace(output=result.output, refusal=str(result.exception or ""))


def create_table():
    shape = Stack().properties("Table")
    keys = {name: shape[name] for name in ("AttributeDefinitions", "KeySchema", "BillingMode")}
    boto3.client("dynamodb").create_table(TableName="Table", **keys)
    return wiring.table(Settings(table="Table"))


@cache
def _definition():
    return deployment(project.ROOT).definition


@cache
def _handler(function):
    return load_handler(project.ROOT / source()["Resources"][function]["Properties"]["CodeUri"])


class Deployed:
    """Functions take turns, because a process has one environment and moto's DynamoDB is not safe for threads."""

    def __init__(self, stack, environment):
        self.stack = stack
        self.environment = environment  # laid over every function's, to point it at loopback servers
        self.seconds_left = lambda: 900
        self.calls, self.denied = set(), set()
        self._functions = {stack.name(name): name for name in stack.of_type("AWS::Lambda::Function")}
        self._turn, self._table_turn = threading.RLock(), threading.Lock()
        self._running = []  # (function, thread); the last is the one at work

    def invoke(self, name, event):
        function = self._functions[name]
        variables = self.stack.properties(function)["Environment"]["Variables"] | self.environment
        lambda_context = SimpleNamespace(get_remaining_time_in_millis=lambda: self.seconds_left() * 1000)
        with self._turn, _environment(variables):
            secrets._read.cache_clear()  # each function has a cache of its own
            self._running.append((function, threading.current_thread()))
            try:
                return _handler(function)(event, lambda_context)
            finally:
                self._running.pop()

    def store_secret(self, name, value):
        path = f"{self.stack.outputs['Secrets']}/{name}"
        boto3.client("ssm").put_parameter(Name=path, Value=value, Type="SecureString", Overwrite=True)
        secrets._read.cache_clear()

    def morning(self, schedule="IngestFunctionWeekdays"):
        return self.invoke("IngestFunction", json.loads(self.stack.properties(schedule)["Target"]["Input"]))["summary"]

    def send_day(self):
        """Start the week as its schedule does, and follow it."""
        payload = json.loads(self.stack.properties("WeekSendDay")["Target"]["Input"])
        return self.follow(self.executions.start(f"scheduled-{len(self.started())}", payload))

    def follow(self, execution):
        """Waits for the end first, because moto is slow to give a history and `follow` asks for it again and again."""
        while self.executions.describe(execution).status == "running":
            time.sleep(0.1)
        lines = []
        follow(self.executions, execution, lines.append, pause=0)
        return lines

    def started(self):
        found = boto3.client("stepfunctions").list_executions(stateMachineArn=self.stack.outputs["StateMachine"])
        return [execution["executionArn"] for execution in sorted(found["executions"], key=lambda e: e["startDate"])]

    def provision(self):
        create_table()
        machine = {"name": self.stack.name("Week"), "roleArn": arn("iam", "role/WeekRole")}
        boto3.client("stepfunctions").create_state_machine(definition=_definition(), **machine)
        self.context = wiring.context(Settings(table=self.stack.outputs["Table"]))
        self.executions = executions(self.stack.outputs["StateMachine"])

    def api_call(self, make, client, operation, parameters):
        service = client.meta.service_model.signing_name
        if service == "cloudformation":  # moto cannot deploy a SAM template
            return self._describe_stack(parameters["StackName"])
        if function := self._caller():
            self._authorise(Call(function, *_as_iam_sees_it(service, operation, parameters)))
        if service != "dynamodb":
            return make(client, operation, parameters)
        with self._table_turn:
            return make(client, operation, parameters)

    def _caller(self):
        thread = threading.current_thread()
        for function, its_own in self._running[-1:]:
            if thread is its_own or thread.name.startswith("ThreadPoolExecutor"):
                return function
        return None

    def _authorise(self, call):
        if call not in self.calls and not self.stack.allows(f"{call.function}Role", call.action, call.resource):
            self.denied.add(call)
            raise ClientError({"Error": {"Code": "AccessDeniedException", "Message": str(call)}}, call.action)
        self.calls.add(call)

    def _describe_stack(self, name):
        if name != STACK:
            missing = {"Code": "ValidationError", "Message": f"Stack with id {name} does not exist"}
            raise ClientError({"Error": missing}, "DescribeStacks")
        outputs = [{"OutputKey": key, "OutputValue": value} for key, value in self.stack.outputs.items()]
        return {"Stacks": [{"StackName": name, "StackStatus": "CREATE_COMPLETE", "Outputs": outputs}]}


@contextmanager
def deployed(environment=None, **parameters):
    """Fails on leaving if any function made a call that its role does not allow."""
    cloud, make = Deployed(Stack(**parameters), environment or {}), BaseClient._make_api_call
    watched = patch.object(BaseClient, "_make_api_call", lambda *call: cloud.api_call(make, *call))
    with quick_moto(), real_invocations(cloud.invoke), watched:
        cloud.provision()
        try:
            yield cloud
        finally:
            secrets._read.cache_clear()
            assert not cloud.denied


def _as_iam_sees_it(service, operation, parameters):
    match service:
        case "dynamodb":
            return f"dynamodb:{operation}", arn(service, f"table/{parameters['TableName']}")
        case "ssm":
            return f"ssm:{operation}", arn(service, f"parameter{parameters['Name']}")
        case "lambda":
            return f"lambda:{operation}Function", arn(service, f"function:{parameters['FunctionName']}")
    return f"{service}:{operation}", parameters.get("executionArn") or parameters.get("stateMachineArn", "*")


@contextmanager
def _environment(variables):
    """`patch.dict` would empty the environment for a moment, under the other threads' feet."""
    before = {name: os.environ.get(name) for name in variables}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in before.items():
            os.environ.pop(name) if value is None else os.environ.update({name: value})
