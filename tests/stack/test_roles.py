"""Least privilege. `deployed` refuses any call that the calling function's role does not allow."""

import pytest

from masthead.domain.errors import MastheadError, Outage
from tests.support.aws.deployed import deployed
from tests.support.delivery.buttondown_server import ButtondownServer
from tests.support.slack.events import CURATOR, SECRET, Person, signed, visit
from tests.support.slack.server import CHANNEL, TOKEN, SlackServer


@pytest.fixture
def slack():
    with SlackServer() as slack:
        yield slack


@pytest.fixture
def cloud(claude, slack, subscribe):
    with ButtondownServer() as buttondown:
        loopback = {
            "MASTHEAD_SLACK_URL": slack.url,
            "MASTHEAD_SLACK_PACE_SECONDS": "0",
            "BUTTONDOWN_BASE_URL": f"{buttondown.url}/v1",
        }
        with deployed(loopback, Panel="starter", SlackChannel=CHANNEL, SlackCurators=CURATOR) as cloud:
            cloud.store_secret("anthropic-api-key", claude.key)
            cloud.store_secret("buttondown-api-key", buttondown.key)
            cloud.store_secret("slack-bot-token", TOKEN)
            cloud.store_secret("slack-signing-secret", SECRET)
            subscribe(cloud)
            yield cloud


def test_every_function_does_a_weeks_work_within_its_role(cloud, slack):
    curator = Person(cloud.context.now)

    def send(body):
        assert cloud.invoke("SlackFunction", signed(body, cloud.context.now()))["statusCode"] == 200

    cloud.morning()
    send(curator.reacts(slack.messages[-1].ts))
    send(curator.says("Worth a look: <https://journal-0.example/story>"))

    slack.fault = lambda fields: "restricted_action" if "Approve" in str(fields) else None
    with pytest.raises(MastheadError, match="is finished, but it could not be announced"):
        cloud.send_day()
    slack.fault = lambda fields: None
    cloud.send_day()
    draft = slack.messages[-1]
    page = next(url for url in draft.links.values() if url.startswith(cloud.stack.outputs["ApiUrl"]))
    assert cloud.invoke("SlackFunction", visit(page))["statusCode"] == 200

    send(curator.says("Shorter, please.", thread=draft.ts))
    cloud.follow(cloud.started()[-1])
    revision = next(message for message in reversed(slack.messages) if message.buttons)
    send(curator.clicks(revision, "approve"))

    assert [state.decision for state in cloud.context.runs.states.values()] == [None, "approved"]
    assert {call.function for call in cloud.calls} == set(cloud.stack.of_type("AWS::Lambda::Function"))


def test_a_week_that_cannot_be_prepared_is_announced(cloud, slack):
    with pytest.raises(MastheadError, match=r"^The pool is empty"):
        cloud.send_day()
    assert slack.saying("The pool is empty")


def test_a_failure_that_cannot_be_announced_keeps_its_own_cause(cloud, slack):
    slack.joined = False
    with pytest.raises(MastheadError, match=r"^The pool is empty"):
        cloud.send_day()


def test_a_broken_morning_is_told_before_it_raises(cloud, slack):
    cloud.store_secret("anthropic-api-key", "sk-ant-wrong")
    with pytest.raises(MastheadError, match="rejected the API key"):
        cloud.morning()
    assert slack.saying("rejected the API key")


def test_a_call_outside_the_role_is_refused_and_reported(cloud):
    cloud.environment["MASTHEAD_SECRETS"] = "/masthead/another-stack"
    with pytest.raises(Outage, match="AccessDenied"):
        cloud.invoke("SlackFunction", signed("{}", cloud.context.now()))
    assert cloud.denied.pop().action == "ssm:GetParameter"
