"""Any server that speaks OpenAI's chat completions with a JSON schema, such as Ollama or llama.cpp."""

import re
import threading
from typing import Any

import httpx2
from pydantic import BaseModel, Field, ValidationError

from masthead.adapters.models import http_status
from masthead.domain.errors import Stopped
from masthead.domain.llm.models import OPENAI_PREFIX, ModelChoice, Tokens
from masthead.ports import Busy, Reply
from masthead.prompts.question import Prompt, Question

_CONNECT_SECONDS = 10
_SERVER = "The server at OPENAI_BASE_URL"
_FAULTS = {"length": "the reply was cut off at its length limit", "content_filter": "the model refused to answer"}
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
    def __init__(self, base_url: str, key: str | None, timeout_seconds: float, at_once: int = 8) -> None:
        # A local server answers in turn. Were every member's calls queued there, they would time out unanswered.
        self._turns = threading.Semaphore(at_once)
        self._key = key.strip() if key else None
        if self._key and not http_status.is_sendable(self._key):
            raise Stopped("The key holds a character that no key has. Copy it into OPENAI_API_KEY again.")
        if not base_url.lower().startswith(("http://", "https://")):
            raise Stopped("OPENAI_BASE_URL is not a web address. Write it as in http://localhost:11434/v1.")
        self._client = httpx2.Client(
            base_url=base_url,
            headers={"authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=httpx2.Timeout(timeout_seconds, connect=min(timeout_seconds, _CONNECT_SECONDS)),
        )

    def reply(self, question: Question[Any], prompt: Prompt, choice: ModelChoice) -> Reply:
        try:
            with self._turns:
                response = self._client.post("chat/completions", json=_request(prompt, choice))
        except httpx2.TimeoutException as error:
            raise Busy(f"{_SERVER} did not answer in time; MASTHEAD_CALL_SECONDS gives it longer") from error
        except httpx2.RequestError as error:
            raise Busy(f"{_SERVER} could not be reached ({http_status.quoted(error, self._key)})") from error
        if response.is_success:
            return _reply(response.content)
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
            f"{_SERVER} answered {status} for {choice.name}: {words}. "
            "Check that the address ends in /v1, and name one of its models with --model openai:NAME."
        )


def _request(prompt: Prompt, choice: ModelChoice) -> dict[str, Any]:
    """What calls share comes first, because these servers reuse a matching prefix without being asked."""
    user = "\n\n".join(part for part in (prompt.shared, prompt.task) if part)
    request = {
        "model": choice.name.removeprefix(OPENAI_PREFIX),
        "max_tokens": prompt.max_tokens,
        "messages": [{"role": "system", "content": prompt.system}, {"role": "user", "content": user}],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": prompt.schema["title"], "strict": True, "schema": prompt.schema},
        },
    }
    return request | ({"reasoning_effort": choice.effort} if choice.effort else {})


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
