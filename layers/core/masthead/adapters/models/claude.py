"""Claude, through the Messages API with structured output."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anthropic
from anthropic.types import Message, OutputConfigParam, TextBlockParam

from masthead.adapters.models import http_status
from masthead.domain.errors import Stopped
from masthead.domain.llm.models import ModelChoice, Tokens
from masthead.ports import Busy, Reply
from masthead.prompts.question import Prompt, Question

_CONNECT_SECONDS = 10
_FAULTS = {
    "end_turn": "",
    "max_tokens": "the reply was cut off at its length limit",
    "model_context_window_exceeded": "the reply was cut off at the end of the context window",
    "refusal": "the model refused to answer",
    "schema_enforcement_failed": "the reply did not fit the schema",
}
# The API gives these 400s no error code, so only their wording tells them apart.
_ABOUT_ONE_PROMPT = re.compile(r"too long|context (window|limit)|content filter", re.IGNORECASE)
_ABOUT_CREDIT = re.compile(r"credit balance", re.IGNORECASE)
_ABOUT_SPEND_LIMIT = re.compile(r"usage limits?|spend.limit", re.IGNORECASE)


class Claude:
    def __init__(self, key: str, base_url: str | None, timeout_seconds: float) -> None:
        self._key = key.strip()
        if not http_status.is_sendable(self._key):
            raise Stopped("The Claude key holds a character that no key has. Copy it into ANTHROPIC_API_KEY again.")
        if base_url and not base_url.lower().startswith(("http://", "https://")):
            raise Stopped("ANTHROPIC_BASE_URL is not a web address. Begin it with https://, or unset it.")
        timeout = anthropic.Timeout(timeout_seconds, connect=min(timeout_seconds, _CONNECT_SECONDS))
        # The SDK's own retries would sleep past a Lambda's deadline and hide a 429 from the throttle.
        self._client = anthropic.Anthropic(api_key=self._key, base_url=base_url, timeout=timeout, max_retries=0)

    def reply(self, question: Question[Any], prompt: Prompt, choice: ModelChoice) -> Reply:
        output: OutputConfigParam = {
            "format": {"type": "json_schema", "schema": anthropic.transform_schema(prompt.schema)}
        }
        unthinking = choice.effort == "none" and "haiku" in choice.name  # the others cannot stop thinking
        if choice.effort and not unthinking:
            output["effort"] = "low" if choice.effort == "none" else choice.effort
        with self._translating(choice.name):
            try:
                # Not `parse`, which raises on a cut-off reply before its cost can be read.
                message = self._client.messages.create(
                    model=choice.name,
                    max_tokens=prompt.max_tokens,
                    system=_blocks(prompt.system, prompt.cached) or anthropic.omit,
                    messages=[
                        {"role": "user", "content": _blocks(prompt.shared, prompt.cached) + _blocks(prompt.task)}
                    ],
                    output_config=output,
                    thinking={"type": "disabled"} if unthinking else anthropic.omit,
                )
            except (anthropic.BadRequestError, anthropic.ContentTooLargeError) as error:
                if error.status_code == 400 and not _ABOUT_ONE_PROMPT.search(self._words(error)):
                    raise
                return Reply("", fault=f"Claude could not take this prompt: {self._words(error)}")
        return _reply(message)

    def verify(self, model_name: str) -> None:
        """Check the key and the model's name at no cost. Raises Stopped or Busy."""
        with self._translating(model_name):
            self._client.models.retrieve(model_name)

    @contextmanager
    def _translating(self, model_name: str) -> Iterator[None]:
        try:
            yield
        except anthropic.APIStatusError as error:
            raise self._translated(error, model_name) from None  # the cause may repeat the key
        except anthropic.APITimeoutError as error:
            raise Busy("Claude did not answer in time") from error
        except anthropic.APIError as error:
            raise Busy(f"Claude could not be reached ({self._words(error)})") from error
        except ValueError as error:
            raise Busy("Claude's answer was not JSON") from error

    def _translated(self, error: anthropic.APIStatusError, model_name: str) -> Stopped | Busy:
        status, words = error.status_code, self._words(error)
        # A spend limit arrives as a 429, but no wait clears it.
        if _ABOUT_SPEND_LIMIT.search(error.error_code or "") or (status == 400 and _ABOUT_SPEND_LIMIT.search(words)):
            return Stopped("The Claude account has reached its spend limit. Raise it in the Console, then run again.")
        if status == 402 or _ABOUT_CREDIT.search(words):
            return Stopped("The Claude account has no credit. Add some in the Console, then run again.")
        if http_status.is_passing(status):
            return http_status.busy("Claude", status, error.response.headers)
        if status == 401:
            return Stopped("Claude rejected the API key. Put a valid one in ANTHROPIC_API_KEY (on a stack, in SSM).")
        if status == 403:
            return Stopped(f"The Claude key may not use {model_name}: {words}. Check its rights in the Console.")
        if status == 404 and error.type == "not_found_error":
            return Stopped(f"Claude has no model {model_name}. Check --model, panel.toml and the persona files.")
        if status == 404:
            return Stopped("There is no Messages API at ANTHROPIC_BASE_URL. Correct it, or unset it.")
        return Stopped(f"Claude refused a request for {model_name}: {words}. Check the model and its effort setting.")

    def _words(self, error: anthropic.APIError) -> str:
        return http_status.quoted(getattr(error, "api_message", None) or error.message, self._key)


def _blocks(text: str, cached: bool = False) -> list[TextBlockParam]:
    """One block, or none: the API refuses an empty one."""
    block: TextBlockParam = {"type": "text", "text": text}
    if cached:
        block["cache_control"] = {"type": "ephemeral"}
    return [block] if text else []


def _reply(message: Message) -> Reply:
    # The SDK validates nothing: a proxy's sign-in page comes back as a string.
    if not (usage := getattr(message, "usage", None)):
        raise Busy("what answered at ANTHROPIC_BASE_URL is not the Messages API")
    tokens = Tokens(
        input=usage.input_tokens,
        cache_write=usage.cache_creation_input_tokens or 0,
        cache_read=usage.cache_read_input_tokens or 0,
        output=usage.output_tokens,
    )
    text = "".join(block.text for block in message.content if block.type == "text")
    return Reply(text, tokens, _FAULTS.get(str(message.stop_reason), f"the reply stopped early: {message.stop_reason}"))
