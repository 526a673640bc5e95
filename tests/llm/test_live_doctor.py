"""`doctor --live`, against the loopback servers."""

import re

from masthead.domain.llm.models import JOBS
from masthead.prompts import catalogue
from tests.support.aws.deployed import masthead
from tests.support.llm.chat_server import ChatServer, completion
from tests.support.llm.messages_server import MessagesServer, error


def doctor(server, monkeypatch, tmp_path, *arguments):
    """What it says of the models: the lines that are sound, and the faults."""
    for name, value in (server.environment | {"MASTHEAD_HOME": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)
    with server:
        output = masthead("doctor", "--live", *arguments).output
    return ("\n".join(re.findall(rf"^{verdict} +Models +(.*)", output, re.MULTILINE)) for verdict in ("ok", "FAULT"))


def anything(body):
    return {"reply": "of any shape, since it is cut off " * 9}


def test_each_job_is_tried_with_a_real_schema_and_the_cache_is_read_for_under_a_cent(monkeypatch, tmp_path):
    sound, faults = doctor(server := MessagesServer(anything, thinking_tokens=500), monkeypatch, tmp_path)
    assert faults == ""
    assert re.findall(r"the job (\w+)", sound) == list(JOBS)
    assert sound.count("read its cache") == 2
    assert {request.form for request in server.requests} <= {kind.form.__name__ for kind in catalogue.kinds()}
    assert server.usd < 0.01
    assert f"${server.usd:.4f}" in sound


def test_a_gateway_that_does_not_cache_is_a_fault(monkeypatch, tmp_path):
    _, faults = doctor(MessagesServer(anything, cache_seconds=0), monkeypatch, tmp_path)
    assert "did not read its cache" in faults


def test_a_schema_that_the_service_refuses_is_a_fault_in_its_own_words(monkeypatch, tmp_path):
    refusal = error(400, "invalid_request_error", "Schema is too complex for compilation.")
    _, faults = doctor(MessagesServer(fault=lambda body: refusal), monkeypatch, tmp_path)
    assert "too complex" in faults


def test_a_local_server_that_ignores_the_schema_is_a_fault(monkeypatch, tmp_path):
    _, faults = doctor(ChatServer(lambda body: completion("Sure!")), monkeypatch, tmp_path, "--model", "openai:small")
    assert "does not enforce a schema" in faults
