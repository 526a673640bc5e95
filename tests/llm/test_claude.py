"""The Claude adapter and the real SDK, against the loopback Messages server."""

import json
import time
from dataclasses import replace

import pytest

from masthead.domain.errors import Stopped
from masthead.domain.llm.models import HAIKU, LIST_PRICES, SONNET, ModelChoice
from masthead.ports import Busy
from masthead.prompts.evidence.paragraph import FactCheck
from masthead.prompts.question import Prompt
from tests.support.json_server import Response
from tests.support.llm.access import connected
from tests.support.llm.messages_rules import RateLimit
from tests.support.llm.messages_server import MessagesServer, error

PROMPT = Prompt("rubric " * 400, "article " * 1_000, "persona", True, FactCheck.model_json_schema(), 1_000)
CHOICE = ModelChoice(name=SONNET, effort="low")


def ask(server, prompt=PROMPT, choice=CHOICE, timeout=5, **variables):
    return server.model(timeout, **variables).reply(None, prompt, choice, lambda: None)


def test_a_reply_is_the_text_after_any_thinking_and_its_tokens_price_as_the_service_bills():
    with MessagesServer(thinking_tokens=300) as server:
        replies = [ask(server), ask(server)]
    assert json.loads(replies[0].text) == {"sentences": []}
    assert replies[0].fault == ""
    assert replies[0].tokens.output > 300
    assert sum(LIST_PRICES[SONNET].of(reply.tokens) for reply in replies) == pytest.approx(server.usd)


def test_the_rubric_and_the_article_are_each_read_back_from_the_cache():
    with MessagesServer() as server:
        first = ask(server).tokens
        other_persona = ask(server, replace(PROMPT, task="another persona")).tokens
        other_article = ask(server, replace(PROMPT, shared="another " * 1_000)).tokens
    assert (first.cache_read, other_persona.cache_write) == (0, 0)
    assert other_persona.cache_read == first.cache_write
    assert (other_article.cache_read, other_article.cache_write) == (first.cache_write - 3_200, 3_200)


def test_a_prompt_that_nothing_shares_pays_for_no_cache_write():
    with MessagesServer() as server:
        assert ask(server, replace(PROMPT, cached=False)).tokens.cache_write == 0


def test_sources_that_no_other_call_shows_are_not_written_to_the_cache():
    with MessagesServer() as server:
        assert ask(server, replace(PROMPT, own_sources=True)).tokens.input > 3_200


def test_effort_is_sent_only_when_it_is_set_and_empty_parts_are_left_out():
    with MessagesServer() as server:
        ask(server)
        ask(server, replace(PROMPT, system="", shared=""), ModelChoice(name=HAIKU))
    assert [request.body["output_config"].get("effort") for request in server.requests] == ["low", None]
    assert [request.status for request in server.requests] == [200, 200]


@pytest.mark.parametrize(("fault", "reason"), [("cut_off", "cut off"), ("refusal", "refused")])
def test_a_reply_that_stopped_badly_is_a_fault_and_is_still_paid_for(fault, reason):
    with MessagesServer(fault=lambda body: fault) as server:
        reply = ask(server)
    assert reason in reply.fault
    assert reply.tokens.cache_write > 0


def test_a_prompt_that_is_too_long_costs_one_answer_and_not_the_run():
    with MessagesServer(context_tokens=100) as server:
        assert "too long" in ask(server).fault


@pytest.mark.parametrize(
    ("fault", "throttled"),
    [
        ("429", True),
        ("529", True),
        ("500", False),
        ("timeout", False),
        ("hang_up", False),
        ("breaks_off", False),
        ("529_in_stream", True),
        (Response(200, "<p>Sign in to this network</p>"), False),
        (Response(200, "{", {"content-type": "application/json"}), False),
    ],
)
def test_a_passing_failure_is_busy_after_exactly_one_request(fault, throttled):
    with MessagesServer(fault=lambda body: fault) as server, pytest.raises(Busy) as busy:
        ask(server, timeout=0.3 if fault == "timeout" else 5)
    assert busy.value.throttled is throttled
    assert len(server.requests) == 1


def test_a_rate_limit_says_how_long_to_wait():
    with MessagesServer(limits=[RateLimit(1)]) as server:
        ask(server)
        with pytest.raises(Busy) as busy:
            ask(server)
    assert 50 < busy.value.retry_after <= 60


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("spend_limit", "spend limit"),
        ("no_credit", "no credit"),
        (error(400, "invalid_request_error", "You have reached your specified API usage limits."), "spend limit"),
        (error(400, "invalid_request_error", "This model does not support\neffort."), "does not support effort"),
        (error(403, "permission_error", f"{MessagesServer.key} is not allowed"), r"\[key\] is not allowed"),
        (Response(404, "<p>Nothing here</p>"), "ANTHROPIC_BASE_URL"),
    ],
)
def test_what_no_retry_can_cure_stops_the_run_in_one_line_without_the_key(fault, cause):
    with MessagesServer(fault=lambda body: fault) as server, pytest.raises(Stopped, match=cause) as stopped:
        ask(server)
    assert "\n" not in str(stopped.value)
    assert server.key not in str(stopped.value)


def test_verify_checks_the_models_name():
    with MessagesServer() as server, pytest.raises(Stopped, match="no model claude-sonet"):
        server.model().verify("claude-sonet")


def test_thinking_is_off_where_the_model_allows_it_and_least_where_it_does_not():
    with MessagesServer(thinking_tokens=500) as server:
        haiku, sonnet = (ask(server, choice=ModelChoice(name=name, effort="none")) for name in (HAIKU, SONNET))
    assert sonnet.tokens.output - haiku.tokens.output == 500
    assert server.requests[1].body["output_config"]["effort"] == "low"


def test_a_reply_that_takes_longer_than_the_time_limit_is_kept_and_is_known_to_have_begun_before_it_ends():
    began = []
    with MessagesServer(latency=1.5) as server:
        server.ping_seconds = 0.05
        reply = server.model(call_seconds=1).reply(None, PROMPT, CHOICE, lambda: began.append(time.monotonic()))
    assert (reply.text, reply.fault) == (server.requests[0].reply, "")
    assert began[0] < server.requests[0].end


def test_an_organisations_key_works_once_its_workspace_is_set():
    with MessagesServer(workspace="wrkspc_1") as server:
        with pytest.raises(Stopped, match="ANTHROPIC_WORKSPACE_ID"):
            ask(server)
        assert ask(server, ANTHROPIC_WORKSPACE_ID="wrkspc_1").text


def on_aws(server):
    return connected("claude", {"ANTHROPIC_AWS_WORKSPACE_ID": server.workspace, "ANTHROPIC_AWS_BASE_URL": server.url})


def test_an_aws_account_signs_with_the_credentials_that_it_had_when_it_connected(monkeypatch):
    with MessagesServer(workspace="wrkspc_1") as server:
        stranger = on_aws(server)
        monkeypatch.setenv("AWS_ACCESS_KEY_ID", server.aws_key)
        assert on_aws(server).reply(None, PROMPT, CHOICE, lambda: None).text
        with pytest.raises(Stopped, match="Sign in to AWS"):
            stranger.reply(None, PROMPT, CHOICE, lambda: None)


@pytest.mark.parametrize(("variable", "value"), [("AWS_ACCESS_KEY_ID", ""), ("AWS_PROFILE", "no-such-profile")])
def test_an_aws_account_with_no_credentials_is_told_to_sign_in(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with MessagesServer(workspace="wrkspc_1") as server, pytest.raises(Stopped, match=r"aws login|Sign in"):
        on_aws(server)
