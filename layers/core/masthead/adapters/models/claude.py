"""Claude, through the Messages API with structured output."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import anthropic
from anthropic.types import Message, OutputConfigParam, TextBlockParam

from masthead.adapters import http_status
from masthead.adapters.models.claude_accounts import account
from masthead.domain.errors import Stopped
from masthead.domain.llm.models import ModelChoice, Tokens
from masthead.ports import Access, Busy, Reply
from masthead.prompts.question import Prompt, Question

_FAULTS = {
    "end_turn": "",
    "max_tokens": "the reply was cut off at its length limit",
    "model_context_window_exceeded": "the reply was cut off at the end of the context window",
    "refusal": "the model refused to answer",
    "schema_enforcement_failed": "the reply did not fit the schema",
}
_STATUSES = {"invalid_request_error": 400, "rate_limit_error": 429, "overloaded_error": 529}
# The API gives these 400s no error code, so only their wording tells them apart.
_ABOUT_ONE_PROMPT = re.compile(r"too long|context (window|limit)|content filter", re.IGNORECASE)
_ABOUT_CREDIT = re.compile(r"credit balance", re.IGNORECASE)
_ABOUT_SPEND_LIMIT = re.compile(r"usage limits?|spend.limit", re.IGNORECASE)


class Claude:
    free = False

    def __init__(self, access: Access) -> None:
        self._account = account(access)

    def reply(self, question: Question[Any], prompt: Prompt, choice: ModelChoice, begun: Callable[[], None]) -> Reply:
        with self._translating(choice.name):
            try:
                return _reply(self._streamed(prompt, choice, begun))
            except anthropic.APIStatusError as error:
                status, words = _status(error), self._words(error)
                if status == 413 or (status == 400 and _ABOUT_ONE_PROMPT.search(words)):
                    return Reply("", fault=f"Claude could not take this prompt: {words}")
                raise

    def verify(self, name: str) -> None:
        with self._translating(name):
            self._account.client().models.retrieve(name)

    def _streamed(self, prompt: Prompt, choice: ModelChoice, begun: Callable[[], None]) -> Message:
        """A long reply that is not streamed can pass the time limit, and be billed although it is lost."""
        output: OutputConfigParam = {
            "format": {"type": "json_schema", "schema": anthropic.transform_schema(prompt.schema)}
        }
        if choice.effort and choice.thinks:
            output["effort"] = "low" if choice.effort == "none" else choice.effort
        message = None
        # The SDK is not asked to parse the reply: it would raise on one that is cut off, before its cost is read.
        with self._account.client().messages.stream(
            model=choice.own_name,
            max_tokens=prompt.max_tokens,
            system=_blocks(prompt.system, prompt.cached) or anthropic.omit,
            messages=[
                {"role": "user", "content": _blocks(prompt.shared, prompt.shared_is_cached) + _blocks(prompt.task)}
            ],
            output_config=output,
            thinking=anthropic.omit if choice.thinks else {"type": "disabled"},
        ) as events:
            for event in events:
                if event.type == "message_start":
                    begun()
                elif event.type == "message_stop":
                    message = event.message
        if message is None:
            raise Busy(f"the reply broke off, or {self._account.address_setting} is not the Messages API")
        return message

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
        status, words, payer = _status(error), self._words(error), self._account
        # A spend limit arrives as a 429, but no wait clears it.
        if _ABOUT_SPEND_LIMIT.search(error.error_code or "") or (status == 400 and _ABOUT_SPEND_LIMIT.search(words)):
            return Stopped("The Claude account has reached its spend limit. Raise it in the Console, then run again.")
        if status == 402 or _ABOUT_CREDIT.search(words):
            return Stopped("The Claude account has no credit. Add some in the Console, then run again.")
        if http_status.is_passing(status):
            return http_status.busy("Claude", status, error.response.headers)
        if status != 403 and "workspace" in words.lower():
            return Stopped(
                f"Claude needs a workspace: {words}. Put its id, from the Console, in {payer.workspace_setting}."
            )
        if status == 401:
            return Stopped(payer.if_rejected)
        if status == 403:
            return Stopped(f"This account may not use {model_name}: {words}. {payer.if_forbidden}")
        if status == 404 and error.type == "not_found_error":
            return Stopped(f"Claude has no model {model_name}. Check --model, panel.toml and the persona files.")
        if status == 404:
            return Stopped(f"There is no Messages API at {payer.address_setting}. Correct it, or unset it.")
        return Stopped(f"Claude refused a request for {model_name}: {words}. Check the model and its effort setting.")

    def _words(self, error: anthropic.APIError) -> str:
        return http_status.quoted(getattr(error, "api_message", None) or error.message, self._account.key)


def _status(error: anthropic.APIStatusError) -> int:
    """An error in the middle of a stream comes under the 200 that the stream began with."""
    return _STATUSES.get(str(error.type), 500) if error.response.is_success else error.status_code


def _blocks(text: str, cached: bool = False) -> list[TextBlockParam]:
    """One block, or none: the API refuses an empty one."""
    block: TextBlockParam = {"type": "text", "text": text}
    if cached:
        block["cache_control"] = {"type": "ephemeral"}
    return [block] if text else []


def _reply(message: Message) -> Reply:
    usage = message.usage
    tokens = Tokens(
        input=usage.input_tokens,
        cache_write=usage.cache_creation_input_tokens or 0,
        cache_read=usage.cache_read_input_tokens or 0,
        output=usage.output_tokens,
    )
    text = "".join(block.text for block in message.content if block.type == "text")
    return Reply(text, tokens, _FAULTS.get(str(message.stop_reason), f"the reply stopped early: {message.stop_reason}"))
