"""A stand-in for the Messages API on loopback, for the real SDK to talk to."""

import json
import math
import random
import re
import threading
import time
from dataclasses import dataclass
from functools import cached_property

from tests.support.json_server import JsonServer, Response
from tests.support.llm import messages_rules as rules
from tests.support.llm.access import connected
from tests.support.llm.wire_answers import sensible

PASSING_FAULTS = ("429", "529", "timeout", "cut_off", "refusal", "breaks_off", "529_in_stream")
BEFORE_THE_REPLY = 0.1  # the share of a call that passes before its reply begins


def error(status, kind, message, code=None, headers=None):
    details = {"details": {"error_code": code}} if code else {}
    return Response(status, {"type": "error", "error": {"type": kind, "message": message, **details}}, headers or {})


_ERRORS = {
    "429": error(429, "rate_limit_error", "This request would exceed your rate limit."),
    "500": error(500, "api_error", "Internal server error"),
    "529": error(529, "overloaded_error", "Overloaded"),
    "spend_limit": error(429, "rate_limit_error", "Monthly threshold crossed.", "enforced_spend_limit_reached"),
    "no_credit": error(400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."),
}
_BREAKS = {"breaks_off": [], "529_in_stream": [_ERRORS["529"].body]}  # how a stream that fails ends


def failing(share, kinds=PASSING_FAULTS, seed=0):
    """A `fault` that spoils a share of all calls."""
    chance = random.Random(seed)
    return lambda body: chance.choice(kinds) if chance.random() < share else None


@dataclass(eq=False)
class Request:
    body: dict
    start: float  # time.monotonic()
    end: float | None = None  # None until its whole reply has been sent
    status: int | None = None  # None if the server hung up, or has yet to answer
    fault: str | None = None
    usage: dict | None = None  # None unless it was billed
    reply: str = ""

    @property
    def form(self):
        """The title of the reply's schema, such as "Judgment"."""
        return rules.schema_of(self.body).get("title")

    @property
    def model(self):
        return self.body["model"]

    @cached_property
    def text(self):
        return "\n\n".join(block["text"] for block in rules.blocks(self.body))

    @property
    def member(self):
        """The name of the persona that is asked."""
        return re.search(r"^You are the (.+?)\. You read as", self.text, re.MULTILINE)[1]

    @property
    def usd(self):
        return rules.dollars(self.body["model"], self.usage) if self.usage else 0

    def usd_thinking(self, tokens):
        """What it would have cost with this much more thinking, unless it had thinking turned off."""
        more = tokens if rules.thinks(self.body) else 0
        return rules.dollars(self.model, self.usage | {"output_tokens": self.usage["output_tokens"] + more})


class MessagesServer(JsonServer):
    """`answer(body)` gives a reply's JSON, and `latency` is seconds or a function of the body.

    `fault(body)` gives None, a Response, or one of: "429", "500", "529", "spend_limit", "no_credit", "timeout",
    "hang_up", "cut_off", "refusal", "breaks_off", "529_in_stream". `limits` are RateLimits. With no `cache_seconds`,
    breakpoints are ignored. With a `workspace`, the key is an organisation's, and a request must name that workspace.
    """

    key = "sk-ant-loopback-only"
    aws_key = "AKIALOOPBACKONLY"
    ping_seconds = 10

    def __init__(
        self,
        answer=sensible,
        latency=0,
        *,
        fault=lambda body: None,
        limits=(),
        thinking_tokens=0,
        cache_seconds=300,
        context_tokens=200_000,
        workspace=None,
    ):
        super().__init__(self._respond)
        self.answer, self.latency, self.fault, self.limits = answer, latency, fault, limits
        self.thinking_tokens, self.context_tokens, self.workspace = thinking_tokens, context_tokens, workspace
        self.requests = []
        self._cache = rules.PromptCache(cache_seconds)
        self._lock = threading.Lock()

    @property
    def environment(self):
        return {"ANTHROPIC_API_KEY": self.key, "ANTHROPIC_BASE_URL": self.url}

    def model(self, call_seconds=30, **variables):
        return connected("claude", self.environment | variables, call_seconds)

    @property
    def billed(self):
        return [request for request in self.requests if request.usage]

    @property
    def usd(self):
        return sum(request.usd for request in self.requests)

    def of(self, *forms):
        return [request for request in self.requests if request.form in forms]

    def paid_twice(self):
        """The billed requests that were later billed again."""
        billed = self.billed
        last = {(request.model, request.text): request for request in billed}
        return [request for request in billed if last[request.model, request.text] is not request]

    def _respond(self, method, path, headers, body):
        if method == "GET" and path.startswith("/v1/models/"):
            name = path.removeprefix("/v1/models/")
            return self._turned_away(headers, name) or Response(200, {"type": "model", "id": name})
        if (method, path) != ("POST", "/v1/messages"):
            return Response(404, "Not found")
        request = Request(body, time.monotonic())
        self.requests.append(request)
        response = self._turned_away(headers, body.get("model")) or self._refused(request) or self._served(request)
        request.status = response and response.status
        return response

    def _turned_away(self, headers, model):
        signed = rf"AWS4-HMAC-SHA256 Credential={self.aws_key}/\d+/[\w-]+/aws-external-anthropic/aws4_request"
        given = headers.get("x-api-key") or headers.get("authorization", "")
        if given.removeprefix("Bearer ") != self.key and not re.match(signed, given):
            return error(401, "authentication_error", "invalid API key")
        if headers.get("anthropic-workspace-id") != self.workspace:
            return error(400, "invalid_request_error", "anthropic-workspace-id: must name a workspace of this account")
        if not headers.get("anthropic-version"):
            return error(400, "invalid_request_error", "anthropic-version: header is required")
        return None if model in rules.PRICES else error(404, "not_found_error", f"model: {model}")

    def _refused(self, request):
        if reason := next(rules.refusals(request.body), None):
            return error(400, "invalid_request_error", reason)
        if (size := rules.tokens(request.text)) > self.context_tokens:
            return error(400, "invalid_request_error", f"prompt is too long: {size} tokens > {self.context_tokens}")
        return None

    def _served(self, request):
        body = request.body
        fault = self.fault(body)
        if isinstance(fault, Response):
            return fault
        request.fault = fault
        if fault == "timeout":
            self.closing.wait()
        if fault in ("timeout", "hang_up", *_ERRORS):
            return _ERRORS.get(fault)
        thinking = self.thinking_tokens if rules.thinks(body) else 0
        text, stop_reason = self._generated(body, fault, thinking)
        latency = self.latency(body) if callable(self.latency) else self.latency
        begins, ends = request.start + min(latency * BEFORE_THE_REPLY, 2), request.start + latency
        with self._lock:
            now = time.monotonic()
            if wait := max((limit.wait(now) for limit in self.limits), default=0):
                return Response(429, _ERRORS["429"].body, {"retry-after": math.ceil(wait)})
            usage = self._cache.use(body, now, reply_begins=begins)
            usage["output_tokens"] = min(body["max_tokens"], thinking + rules.tokens(text))
            for limit in self.limits:
                limit.spend(usage, now)
        request.usage, request.reply = usage, text
        return Response(200, self._events(request, stop_reason, begins, ends))

    def _events(self, request, stop_reason, begins, ends):
        self.closing.wait(begins - time.monotonic())
        message = {"id": "msg_loopback", "type": "message", "role": "assistant", "model": request.model, "content": []}
        yield {"type": "message_start", "message": message | {"usage": request.usage | {"output_tokens": 1}}}
        while (left := ends - time.monotonic()) > 0 and not self.closing.wait(min(left, self.ping_seconds)):
            yield {"type": "ping"}
        if request.fault in _BREAKS:
            yield from _BREAKS[request.fault]
            return
        texts = {"thinking": "", "text": request.reply} if rules.thinks(request.body) else {"text": request.reply}
        for index, (kind, text) in enumerate(texts.items()):
            yield {"type": "content_block_start", "index": index, "content_block": {"type": kind, kind: ""}}
            for part in (text[: len(text) // 2], text[len(text) // 2 :]):
                yield {"type": "content_block_delta", "index": index, "delta": {"type": f"{kind}_delta", kind: part}}
            yield {"type": "content_block_stop", "index": index}
        usage = {"output_tokens": request.usage["output_tokens"]}
        yield {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage}
        request.end = time.monotonic()
        yield {"type": "message_stop"}

    def _generated(self, body, fault, thinking):
        if fault == "refusal":
            return "", "refusal"
        text = json.dumps(self.answer(body), ensure_ascii=False, separators=(",", ":"))
        room = int(max(0, body["max_tokens"] - thinking) * rules.CHARACTERS_A_TOKEN)
        if fault == "cut_off":
            room = len(text) // 2
        return text[:room], "end_turn" if len(text) <= room else "max_tokens"
