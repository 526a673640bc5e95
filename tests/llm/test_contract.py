"""What every provider that talks to a service must do. A new one adds its line to SERVICES."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

from masthead.domain.errors import Stopped
from masthead.domain.llm.models import EXTRACTIVE, SONNET, ModelChoice
from masthead.ports import Busy
from masthead.prompts.ingest.classify import Classify
from masthead.wiring.providers import PROVIDERS
from tests.support.json_server import Response
from tests.support.llm.access import connected
from tests.support.llm.chat_server import ChatServer
from tests.support.llm.messages_server import MessagesServer
from tests.support.week import document, shipped

QUESTION = Classify(panel=shipped(), document=document("Oak"))


@dataclass(frozen=True)
class Service:
    model: str
    key_setting: str
    sound: Callable  # gives a loopback server that wants a key
    answering: Callable  # gives one that answers every call with this Response

    def ask(self, model):
        return model.reply(QUESTION, QUESTION.prompt(), ModelChoice(name=self.model), lambda: None)


SERVICES = {
    "claude": Service(SONNET, "ANTHROPIC_API_KEY", MessagesServer, lambda r: MessagesServer(fault=lambda body: r)),
    "openai": Service("openai:small", "OPENAI_API_KEY", lambda: ChatServer(key="k"), lambda r: ChatServer(lambda _: r)),
}


@pytest.fixture(params=[provider for provider in PROVIDERS if provider != EXTRACTIVE])
def service(request):
    return SERVICES[request.param]


def test_replies_fit_the_schema_and_carry_their_tokens_when_asked_from_several_threads(service):
    with service.sound() as server, ThreadPoolExecutor(4) as threads:
        replies = list(threads.map(service.ask, [server.model()] * 4))
    for reply in replies:
        assert QUESTION.faults(QUESTION.form.model_validate_json(reply.text)) == []
        assert reply.tokens.output > 0 < reply.tokens.input
        assert reply.fault == ""


@pytest.mark.parametrize(
    ("response", "throttled", "wait"),
    [
        (Response(429, {}, {"retry-after": "7"}), True, 7),
        (Response(503, {}, {"retry-after": "soon"}), True, None),
        (Response(502, "Bad gateway"), False, None),
        (Response(200, "<p>Sign in to this network</p>"), False, None),
    ],
)
def test_a_passing_failure_is_busy_and_says_how_to_wait(service, response, throttled, wait):
    with service.answering(response) as server, pytest.raises(Busy) as busy:
        service.ask(server.model())
    assert (busy.value.throttled, busy.value.retry_after) == (throttled, wait)


def test_a_service_that_is_down_is_busy(service):
    with service.sound() as server:
        model = server.model()
    with pytest.raises(Busy, match="could not be reached"):
        service.ask(model)


def test_a_prompt_that_is_too_large_costs_one_answer_and_not_the_run(service):
    with service.answering(Response(413, {})) as server:
        assert "could not take this prompt" in service.ask(server.model()).fault


def test_an_account_with_no_credit_stops_the_run(service):
    with service.answering(Response(402, {})) as server, pytest.raises(Stopped, match="no credit"):
        service.ask(server.model())


@pytest.mark.parametrize("key", ["sk-wrong", "“sk-pasted”"])
def test_a_bad_key_stops_the_run_and_is_named_by_its_setting_alone(service, key):
    with service.sound() as server, pytest.raises(Stopped, match=service.key_setting) as stopped:
        service.ask(server.model(**{service.key_setting: key}))
    assert key not in str(stopped.value)


def test_verify_tells_a_good_key_from_a_bad_one(service):
    with service.sound() as server:
        server.model().verify(service.model)
        with pytest.raises(Stopped, match="rejected"):
            server.model(**{service.key_setting: "sk-wrong"}).verify(service.model)


def test_a_provider_that_is_not_set_up_says_what_to_set(service):
    with pytest.raises(Stopped, match=r"Set [A-Z_]+"):
        connected(ModelChoice(name=service.model).provider, {})


def test_a_provider_that_does_not_exist_is_named():
    with pytest.raises(Stopped, match="no provider 'qwen'"):
        connected(ModelChoice(name="qwen:8b").provider, {})
