"""The OpenAI-compatible adapter, against a loopback server."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from masthead.adapters.models.openai import OpenAICompatible
from masthead.domain.errors import Stopped
from masthead.domain.llm.models import ModelChoice, Tokens
from masthead.ports import Busy
from masthead.prompts.evidence.paragraph import FactCheck
from masthead.prompts.question import Prompt
from tests.support.json_server import Response
from tests.support.llm.chat_server import ChatServer, completion

PROMPT = Prompt("rubric", "article", "persona", True, FactCheck.model_json_schema(), 1_000)


def ask(url, key=None):
    return OpenAICompatible(url, key, 5).reply(None, PROMPT, ModelChoice(name="openai:qwen3:8b"))


def given(response):
    with ChatServer(lambda body: response) as server:
        return ask(server.url)


@pytest.mark.parametrize("key", [None, "sk-local"])
def test_the_request_names_the_model_enforces_the_schema_and_puts_what_is_shared_first(key):
    with ChatServer(key=key) as server:
        reply = ask(server.url + "/", key)
    [body] = server.bodies
    assert body["model"] == "qwen3:8b"
    assert body["response_format"]["json_schema"]["schema"] == PROMPT.schema
    assert [message["content"] for message in body["messages"]] == ["rubric", "article\n\npersona"]
    assert json.loads(reply.text) == {"sentences": []}


def test_calls_wait_their_turn_here_and_not_in_the_servers_queue_where_the_timeout_runs():
    only_slot = threading.Lock()

    def answer(body):
        if not only_slot.acquire(blocking=False):
            return Response(504, "still queued")
        threading.Event().wait(0.03)
        only_slot.release()
        return {}

    with ChatServer(answer) as server, ThreadPoolExecutor(4) as members:
        model, choice = OpenAICompatible(server.url, None, 5, at_once=1), ModelChoice(name="openai:small")
        assert list(members.map(lambda _: model.reply(None, PROMPT, choice).text, range(4))) == ["{}"] * 4


def test_cached_tokens_are_counted_once():
    usage = {"prompt_tokens": 100, "completion_tokens": 7, "prompt_tokens_details": {"cached_tokens": 60}}
    assert given(completion("{}", usage=usage)).tokens == Tokens(input=40, cache_read=60, output=7)


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        (completion('{"reason": "It', "length"), "cut off"),
        (completion(None, "content_filter"), "refused"),
        (Response(400, {"error": {"message": "request exceeds the available context size"}}), "context size"),
        (Response(500, {"error": {"message": "Context size has been exceeded."}}), "Context size"),
    ],
)
def test_trouble_with_one_prompt_is_that_replys_fault(response, reason):
    assert reason in given(response).fault


@pytest.mark.parametrize(
    ("response", "throttled", "wait"),
    [
        (Response(429, {}, {"retry-after": "7"}), True, 7),
        (Response(503, {"error": {"message": "Loading model"}}, {"retry-after": "soon"}), True, None),
        (Response(502, "Bad gateway"), False, None),
        (Response(200, {"choices": []}), False, None),
    ],
)
def test_a_passing_failure_is_busy(response, throttled, wait):
    with pytest.raises(Busy) as busy:
        given(response)
    assert (busy.value.throttled, busy.value.retry_after) == (throttled, wait)


def test_a_server_that_is_not_running_is_named():
    with ChatServer() as server:
        pass
    with pytest.raises(Busy, match="OPENAI_BASE_URL could not be reached"):
        ask(server.url)


def test_a_spent_quota_is_not_waited_for():
    with pytest.raises(Stopped, match="no credit"):
        given(Response(429, {"error": {"code": "insufficient_quota"}}))


def test_a_wrong_key_or_address_stops_the_run_with_the_cure():
    with ChatServer(key="sk-local") as server:
        with pytest.raises(Stopped, match="rejected the API key") as stopped:
            ask(server.url, "sk-wrong")
        with pytest.raises(Stopped, match="ends in /v1"):
            ask(server.url.removesuffix("/v1"))
    with pytest.raises(Stopped, match="not a web address"):
        ask("localhost:11434")
    assert "sk-wrong" not in str(stopped.value)
