"""Any server that speaks OpenAI's chat completions with a JSON schema, such as Ollama or llama.cpp."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Collection
from ipaddress import ip_address
from typing import Any

import httpx2
from pydantic import BaseModel, Field, ValidationError

from masthead.adapters import http_status
from masthead.domain.errors import Stopped
from masthead.domain.llm.models import ModelChoice, Tokens
from masthead.ports import Access, Busy, Reply
from masthead.prompts.question import Prompt, Question

_CONNECT_SECONDS = 10
_SERVER = "The server at OPENAI_BASE_URL"
_FAULTS = {"length": "the reply was cut off at its length limit", "content_filter": "the model refused to answer"}
_ABOUT_EFFORT = re.compile(r"reasoning|think", re.IGNORECASE)
_ABOUT_ONE_PROMPT = re.compile(r"too long|context.(size|length|window)|content.filter", re.IGNORECASE)


class _Message(BaseModel):
    content: str | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _PromptDetails(BaseModel):
    cached_tokens: int | None = None


class _Usage(BaseModel):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    prompt_tokens_details: _PromptDetails | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


class OpenAICompatible:
    def __init__(self, access: Access) -> None:
        if not (address := access.settings.get("OPENAI_BASE_URL")):
            raise Stopped("No OpenAI-compatible server is set. Set OPENAI_BASE_URL, as in http://localhost:11434/v1.")
        if not address.lower().startswith(("http://", "https://")):
            raise Stopped("OPENAI_BASE_URL is not a web address. Write it as in http://localhost:11434/v1.")
        self._key = http_status.sendable(access.secret("OPENAI_API_KEY") or "", "OPENAI_API_KEY")
        self._client = httpx2.Client(
            base_url=address,
            headers={"authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=httpx2.Timeout(access.call_seconds, connect=min(access.call_seconds, _CONNECT_SECONDS)),
        )
        self.free = _is_local(self._client.base_url.host)
        # A local server answers in turn. Were every member's calls queued there, they would time out unanswered.
        self._turns = threading.Semaphore(access.concurrency)
        self._refused: defaultdict[str, set[str]] = defaultdict(set)  # the parameters that each model does not take

    def reply(self, question: Question[Any], prompt: Prompt, choice: ModelChoice, begun: Callable[[], None]) -> Reply:
        refused = self._refused[choice.name]
        while True:
            request = _request(prompt, choice, refused)
            response = self._send("POST", "chat/completions", request)
            if response.is_success:
                return _reply(response.content)
            if not (parameter := _dispensable(request, response, choice)):
                return self._failed(response, choice.name)
            refused.add(parameter)

    def verify(self, name: str) -> None:
        """The key alone: llama.cpp answers to any name, whatever it lists."""
        if not (response := self._send("GET", "models")).is_success:
            self._failed(response, name)

    def _send(self, method: str, path: str, body: dict[str, Any] | None = None) -> httpx2.Response:
        try:
            with self._turns:
                return self._client.request(method, path, json=body)
        except httpx2.TimeoutException as error:
            raise Busy(f"{_SERVER} did not answer in time; MASTHEAD_CALL_SECONDS gives it longer") from error
        except httpx2.RequestError as error:
            raise Busy(f"{_SERVER} could not be reached ({http_status.quoted(error, self._key)})") from error

    def _failed(self, response: httpx2.Response, name: str) -> Reply:
        """Raises, unless the trouble is with this one prompt."""
        status, words = response.status_code, http_status.quoted(response.text, self._key)
        # llama.cpp reports a full context as a 400 before it starts, and as a 500 after.
        if status == 413 or (status in (400, 500) and _ABOUT_ONE_PROMPT.search(response.text)):
            return Reply("", fault=f"the server could not take this prompt: {words}")
        if status == 402 or "insufficient_quota" in response.text:
            raise Stopped(f"{_SERVER} says that the account has no credit. Add some, then run again.")
        if http_status.is_passing(status):
            raise http_status.busy(_SERVER, status, response.headers)
        if status in (401, 403):
            raise Stopped(f"{_SERVER} rejected the API key. Put a valid one in OPENAI_API_KEY.")
        raise Stopped(
            f"{_SERVER} answered {status} for {name}: {words}. "
            "Check that the address ends in /v1, and name one of its models with --model openai:NAME."
        )


def _is_local(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan", ".internal", ".localhost"))


def _request(prompt: Prompt, choice: ModelChoice, refused: Collection[str]) -> dict[str, Any]:
    """What calls share comes first, because these servers reuse a matching prefix without being asked."""
    user = "\n\n".join(part for part in (prompt.shared, prompt.task) if part)
    request = {
        "model": choice.own_name,
        # OpenAI's newer models refuse the old name, and Ollama silently ignores the new one.
        "max_completion_tokens" if "max_tokens" in refused else "max_tokens": prompt.max_tokens,
        "messages": [{"role": "system", "content": prompt.system}, {"role": "user", "content": user}],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": prompt.schema["title"], "strict": True, "schema": prompt.schema},
        },
    }
    if choice.effort or "reasoning_effort" not in refused:
        request["reasoning_effort"] = choice.effort or "none"  # unasked, Ollama's models spend the reply on thinking
    return request


def _dispensable(request: dict[str, Any], response: httpx2.Response, choice: ModelChoice) -> str | None:
    """The parameter that was refused, if the call can be made without it."""
    if response.status_code not in (400, 422):
        return None
    if "max_tokens" in request and "max_completion_tokens" in response.text:
        return "max_tokens"
    if "reasoning_effort" in request and not choice.effort and _ABOUT_EFFORT.search(response.text):
        return "reasoning_effort"
    return None


def _reply(body: bytes) -> Reply:
    try:
        completion = _Completion.model_validate_json(body)
    except ValidationError as error:
        raise Busy(f"{_SERVER} answered with something that is not a chat completion") from error
    first, usage = completion.choices[0], completion.usage or _Usage()
    cached = (usage.prompt_tokens_details or _PromptDetails()).cached_tokens or 0
    tokens = Tokens(input=usage.prompt_tokens - cached, cache_read=cached, output=usage.completion_tokens)
    fault = _FAULTS.get("content_filter" if first.message.refusal else str(first.finish_reason), "")
    return Reply(first.message.content or "", tokens, fault)
