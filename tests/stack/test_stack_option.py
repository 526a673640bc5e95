"""`--stack NAME`, from a laptop that has no key of its own."""

import json

import boto3
import pytest

from masthead.domain.errors import MastheadError
from masthead.settings import Settings
from masthead.wiring.stack import settings_of
from tests.support.aws.cloudformation import STACK
from tests.support.aws.deployed import deployed, masthead


def test_a_stacks_settings_come_before_the_laptops():
    with deployed(Timezone="Asia/Tokyo", Model="thrifty"):
        settings = settings_of(STACK, Settings(timezone="UTC", day_budget=9))
    assert (settings.table, str(settings.timezone), settings.model) == ("Table", "Asia/Tokyo", "thrifty")
    assert settings.day_budget == 9


def test_a_stack_that_is_not_there_is_named_with_its_region():
    with deployed(), pytest.raises(MastheadError, match="There is no stack other in us-east-1"):
        settings_of("other", Settings())


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"AWS_DEFAULT_REGION": None}, "No AWS region is set"),
        ({"AWS_ACCESS_KEY_ID": None, "AWS_SECRET_ACCESS_KEY": None}, "There are no AWS credentials"),
        ({"AWS_PROFILE": "absent"}, "Correct AWS_PROFILE"),
    ],
)
def test_a_laptop_that_is_not_set_up_for_aws_is_told_how(monkeypatch, changes, cause):
    monkeypatch.setattr(boto3, "DEFAULT_SESSION", None)
    monkeypatch.setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:9")
    for name, value in changes.items():
        monkeypatch.setenv(name, value) if value else monkeypatch.delenv(name)
    with pytest.raises(MastheadError, match=cause):
        settings_of(STACK, Settings())


def test_a_profile_made_by_aws_login_is_understood(monkeypatch, tmp_path):
    """Without awscrt, boto3 stops before it looks for the session, and asks for a package."""
    (tmp_path / "config").write_text("[default]\nlogin_session = arn:aws:iam::123456789012:user/curator\n")
    monkeypatch.setattr(boto3, "DEFAULT_SESSION", None)
    monkeypatch.setenv("AWS_CONFIG_FILE", str(tmp_path / "config"))
    monkeypatch.setenv("AWS_LOGIN_CACHE_DIRECTORY", str(tmp_path))
    monkeypatch.setenv("AWS_ENDPOINT_URL", "http://127.0.0.1:9")
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    with pytest.raises(MastheadError, match="reauthenticate with 'aws login'"):
        settings_of(STACK, Settings())


def test_run_starts_follows_resumes_and_downloads_a_cloud_run(cloud, claude, tmp_path, capfd):
    run = "run", "--stack", STACK, "--out", tmp_path / "out"
    claude.fault = lambda body: "no_credit" if "assessment" in json.dumps(body["output_config"]) else None
    assert "has no credit" in masthead(*run).refusal
    assert [state.status for state in cloud.context.runs.states.values()] == ["failed"]

    claude.fault = lambda body: None
    resumed = masthead(*run)
    assert not resumed.refusal and "Resuming the run" in resumed.output
    assert json.loads((tmp_path / "out" / "record.json").read_text())["picks"]
    assert not list(tmp_path.rglob("masthead.db"))

    asked = len(claude.requests)
    assert "already finished" in masthead(*run).output
    assert len(claude.requests) == asked and len(cloud.started()) == 2

    histories = [boto3.client("stepfunctions").get_execution_history(executionArn=arn) for arn in cloud.started()]
    assert claude.key not in f"{histories} {resumed.output} {capfd.readouterr()} {list(cloud.context.table.scan())}"
