"""The OpenAI-compatible adapter, against a loopback server."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from masthead.domain.errors import Stopped
from masthead.domain.llm.models import ModelChoice, Tokens
from masthead.prompts.evidence.paragraph import FactCheck
from masthead.prompts.question import Prompt
from tests.support.json_server import Response
from tests.support.llm.access import connected
from tests.support.llm.chat_server import ChatServer, completion

PROMPT = Prompt("rubric", "article", "persona", True, FactCheck.model_json_schema(), 1_000)


def ask(model, name="qwen3:8b", effort=None):
    return model.reply(None, PROMPT, ModelChoice(name=f"openai:{name}", effort=effort), lambda: None)


def given(response):
    with ChatServer(lambda body: response) as server:
        return ask(server.model())


@pytest.mark.parametrize("key", [None, "sk-local"])
def test_the_request_names_the_model_enforces_the_schema_and_puts_what_is_shared_first(key):
    with ChatServer(key=key) as server:
        reply = ask(server.model(OPENAI_BASE_URL=server.url + "/"))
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
        model = server.model(concurrency=1)
        assert list(members.map(lambda _: ask(model).text, range(4))) == ["{}"] * 4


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


def test_a_spent_quota_is_not_waited_for():
    with pytest.raises(Stopped, match="no credit"):
        given(Response(429, {"error": {"code": "insufficient_quota"}}))


def test_a_wrong_address_stops_the_run_with_the_cure():
    with ChatServer() as server:
        with pytest.raises(Stopped, match="ends in /v1"):
            ask(server.model(OPENAI_BASE_URL=server.url.removesuffix("/v1")))
        with pytest.raises(Stopped, match="not a web address"):
            server.model(OPENAI_BASE_URL="localhost:11434")


@pytest.mark.parametrize(("name", "refusals"), [("gpt-5", 2), ("gpt-4o", 1), ("qwen3", 0)])
def test_a_parameter_that_a_model_refuses_is_learned_once_and_the_reply_is_still_limited(name, refusals):
    with ChatServer() as server:
        model = server.model()
        assert [ask(model, name).fault for _ in range(3)] == [""] * 3
    assert len(server.bodies) == 3 + refusals
    assert PROMPT.max_tokens in server.bodies[-1].values()


def test_an_effort_that_the_curator_set_is_never_dropped_silently():
    with ChatServer() as server, pytest.raises(Stopped, match="reasoning_effort"):
        ask(server.model(), "gpt-4o", effort="high")


@pytest.mark.parametrize(
    ("host", "free"),
    [
        ("localhost:11434", True),
        ("[::1]", True),
        ("192.168.1.20", True),
        ("mac.local", True),
        ("api.example", False),
    ],
)
def test_only_a_server_on_the_curators_own_network_is_free(host, free):
    assert connected("openai", {"OPENAI_BASE_URL": f"http://{host}/v1"}).free is free
