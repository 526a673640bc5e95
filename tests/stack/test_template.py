import json
import re
from graphlib import TopologicalSorter

import pytest
from pydantic.alias_generators import to_snake

from masthead import project
from masthead.settings import Settings
from masthead.wiring import secret_name
from masthead.wiring.delivery import TARGETS
from tests.support.aws.cloudformation import WITH_SLACK, Stack, arn, listed, source, transformed

DEFINITION = project.ROOT / "statemachine" / "week.asl.json"
STATES = json.loads(DEFINITION.read_text())["States"]


@pytest.fixture(scope="module")
def stack():
    return Stack(**WITH_SLACK, Desk="on", SendDay="TUE", Timezone="Europe/London")


def test_no_role_has_a_wildcard_action_or_reaches_every_resource(stack):
    for role, properties in stack.of_type("AWS::IAM::Role").items():
        outside = [name for name in properties.get("ManagedPolicyArns", []) if name not in stack.resources]
        assert all(name.endswith("/AWSLambdaBasicExecutionRole") for name in outside), role
        assert stack.statements(role), role
        for statement in stack.statements(role):
            assert not any("*" in action for action in listed(statement["Action"])), role
            assert "*" not in listed(statement["Resource"]), role


@pytest.mark.parametrize(
    ("secret", "readers"),
    [
        ("slack-signing-secret", {"Slack"}),
        ("slack-bot-token", {"Ingest", "Announce", "SlackWorker"}),
        *((secret_name(variable), {"SlackWorker", "DeskWorker"}) for target in TARGETS for variable in target.NEEDS),
        *((secret, {"Ingest", "Desk", "DeskWorker"}) for secret in ("imap-host", "imap-password", "readwise-token")),
    ],
)
def test_a_secret_is_read_only_by_the_functions_that_use_it(stack, secret, readers):
    parameter = arn("ssm", f"parameter{stack.outputs['Secrets']}/{secret}")
    roles = {role for role in stack.of_type("AWS::IAM::Role") if stack.allows(role, "ssm:GetParameter", parameter)}
    assert roles == {f"{name}FunctionRole" for name in readers}


def test_the_state_machine_may_invoke_each_function_that_it_names(stack):
    functions = stack.properties("Week")["DefinitionSubstitutions"]
    assert set(re.findall(r"\$\{(\w+)\}", DEFINITION.read_text())) == set(functions)
    assert all(stack.allows("WeekRole", "lambda:InvokeFunction", function) for function in functions.values())


def test_every_function_is_deployed_and_has_a_sample_event():
    folders = {path.parent.name for path in project.ROOT.glob("functions/*/app.py")}
    code = {resource.get("Properties", {}).get("CodeUri") for resource in source()["Resources"].values()}
    assert code - {None} == {f"functions/{name}" for name in folders}
    assert folders == {path.stem for path in project.ROOT.glob("events/*.json")}


def test_the_resources_can_be_created_in_some_order():
    resources = transformed()["Resources"]
    mention = re.compile(r'"Ref": "(\w+)"|"Fn::GetAtt": \["(\w+)"|\$\{(\w+)[.}]')
    needs = {name: set(map("".join, mention.findall(json.dumps(found)))) for name, found in resources.items()}
    assert set(TopologicalSorter(needs).static_order()) >= set(resources)


def test_the_data_outlives_the_stack_and_can_be_rolled_back(stack):
    assert stack.resources["Table"]["DeletionPolicy"] == stack.resources["Table"]["UpdateReplacePolicy"] == "Retain"
    assert stack.properties("Table")["PointInTimeRecoverySpecification"]["PointInTimeRecoveryEnabled"]


def test_every_function_logs_to_a_group_that_expires(stack):
    for function in stack.of_type("AWS::Lambda::Function").values():
        assert stack.properties(function["LoggingConfig"]["LogGroup"])["RetentionInDays"]


def test_the_week_leaves_room_for_slack_in_a_new_accounts_ten_functions(stack):
    assert not any("ReservedConcurrentExecutions" in f for f in stack.of_type("AWS::Lambda::Function").values())
    assert max(state.get("MaxConcurrency", 1) or 40 for state in STATES.values()) <= 7


def test_every_function_fits_a_new_accounts_memory_until_more_is_asked_for(stack):
    assert {int(function["MemorySize"]) for function in stack.of_type("AWS::Lambda::Function").values()} == {512}
    assert int(Stack(**WITH_SLACK, Memory="1769").properties("SlackFunction")["MemorySize"]) == 1769


def test_prices_and_the_limits_on_calls_reach_the_functions_and_the_laptop(monkeypatch):
    stack = Stack(Prices='{"mine": {"input": 1, "output": 2}}', CallSeconds="300", Concurrency="2")
    on_laptop = Settings.read().on_stack({to_snake(name): value for name, value in stack.outputs.items()})
    for name, value in stack.properties("EvaluateFunction")["Environment"]["Variables"].items():
        monkeypatch.setenv(name, str(value))
    deployed = Settings.read()
    assert (deployed.call_seconds, deployed.concurrency, deployed.prices["mine"].output) == (300, 2, 2)
    assert on_laptop.prices == deployed.prices


def test_claude_on_aws_is_open_to_the_functions_that_ask_models_in_the_one_workspace(stack):
    paying, ask = Stack(ClaudeAwsWorkspace="wrkspc_1"), "aws-external-anthropic:CreateInference"
    ours, another = (arn("aws-external-anthropic", f"workspace/wrkspc_{n}") for n in (1, 2))
    assert paying.allows("EvaluateFunctionRole", ask, ours) and not stack.allows("EvaluateFunctionRole", ask, ours)
    assert not paying.allows("EvaluateFunctionRole", ask, another)
    assert not paying.allows("PublishFunctionRole", ask, ours)
    outputs = {to_snake(name): value for name, value in paying.outputs.items()}
    assert Settings.read().on_stack(outputs).anthropic_aws_workspace == "wrkspc_1"


def test_the_schedules_follow_the_send_day_and_zone_and_keep_what_they_cannot_deliver(stack):
    schedules = stack.of_type("AWS::Scheduler::Schedule")
    assert {schedule["ScheduleExpression"] for schedule in schedules.values()} == {
        "cron(0 7 ? * MON-FRI *)",
        "cron(0 7 ? * SAT,SUN *)",
        "cron(0 10 ? * TUE *)",
    }
    for schedule in schedules.values():
        target = schedule["Target"]
        assert schedule["ScheduleExpressionTimezone"] == "Europe/London"
        assert stack.allows(target["RoleArn"].split("/")[1], "sqs:SendMessage", target["DeadLetterConfig"]["Arn"])


def test_an_asynchronous_function_may_write_its_dead_letters(stack):
    configs = stack.of_type("AWS::Lambda::EventInvokeConfig").values()
    queues = {config["FunctionName"]: config["DestinationConfig"]["OnFailure"]["Destination"] for config in configs}
    for function in ("IngestFunction", "SlackWorkerFunction", "DeskWorkerFunction"):
        assert stack.allows(f"{function}Role", "sqs:SendMessage", queues[stack.name(function)])


def test_by_default_nothing_is_public_and_nothing_refers_to_what_is_missing():
    plain = Stack()
    assert not [name for name in plain.resources if re.search("Api|Desk|Slack(Function|Crashed|Worker)", name)]
    assert all(plain.properties(name) is not None for name in plain.resources)  # a dangling reference raises
    assert "ApiUrl" not in plain.outputs


def test_every_variable_and_output_is_a_setting_that_the_code_reads(stack):
    for function in stack.of_type("AWS::Lambda::Function").values():
        assert set(function["Environment"]["Variables"]) <= set(map(Settings.variable, Settings.model_fields))
    assert set(map(to_snake, stack.outputs)) - set(Settings.model_fields) == {"log_group", "memory"}


def test_a_stack_left_at_its_defaults_has_the_laptops_settings():
    variables = Stack().properties("PrepareFunction")["Environment"]["Variables"]
    given = {name: variables.get(Settings.variable(name)) for name in Settings.model_fields}
    deployed = Settings.read({name: value for name, value in given.items() if value})
    assert {name for name, value in Settings() if getattr(deployed, name) != value} == {"table", "secrets", "model"}


def test_every_task_retries_a_throttle_and_catches_what_is_left():
    states = STATES | STATES["Each member reads alone"]["ItemProcessor"]["States"]
    for name, task in ((name, state) for name, state in states.items() if state["Type"] == "Task"):
        assert any("Lambda.TooManyRequestsException" in rule["ErrorEquals"] for rule in task["Retry"]), name
        assert task["Catch"][-1]["ErrorEquals"] == ["States.ALL"], name
