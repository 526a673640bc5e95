"""The Messages API's documented rules: what it refuses, what it caches, what it charges and how fast it may be used.

The prices and the arithmetic are written apart from Masthead's own, so that each checks the other.
"""

import hashlib
import json
import math
from dataclasses import dataclass

PRICES = {  # dollars for a million tokens: input, output, cache read
    "claude-sonnet-5-6": (2, 10, 0.10),
    "claude-haiku-5-5": (0.10, 0.50, 0.01),
    "claude-opus-5-5": (4, 20, 0.20),
    "claude-opus-5-6": (4, 20, 0.20),
}
LEAST_CACHEABLE = 512
CHARACTERS_A_TOKEN = 2.5

_FIELDS = {"model", "max_tokens", "messages", "system", "output_config", "stream", "thinking", "tools", "tool_choice"}
_UNSUPPORTED = {"oneOf", "minimum", "maximum", "multipleOf", "minLength", "maxLength", "maxItems"}


def tokens(text):
    return math.ceil(len(text) / CHARACTERS_A_TOKEN)


def blocks(body):
    """The system blocks and then the messages', in the order in which they are cached."""
    contents = [body.get("system", []), *(message["content"] for message in body["messages"])]
    return [b for c in contents for b in ([{"type": "text", "text": c}] if isinstance(c, str) else c)]


def schema_of(body):
    return body.get("output_config", {}).get("format", {}).get("schema", {})


def thinks(body):
    return body.get("thinking", {}).get("type") != "disabled"


def refusals(body):
    """The reasons for which the API would answer 400."""
    yield from (f"{name}: Extra inputs are not permitted" for name in body.keys() - _FIELDS)
    if not 0 < body.get("max_tokens", 0) <= 64_000:
        yield "max_tokens: must be from 1 to 64000"
    if not body.get("stream"):
        yield "stream: the API allows a reply to come whole, but a long one would then pass Masthead's time limit"
    if not body["messages"] or body["messages"][-1]["role"] != "user":
        yield "This model does not support assistant message prefill"
    if not all(message["content"] for message in body["messages"]):
        yield "messages: content must be non-empty"
    if body.get("tool_choice", {}).get("type") in ("any", "tool"):
        yield "tool_choice: this model does not support forced tool use"
    if not thinks(body) and "haiku" not in body["model"]:
        yield "thinking: cannot be disabled for this model"
    if body.get("output_config", {}).get("effort", "low") not in ("low", "medium", "high", "xhigh", "max"):
        yield "output_config.effort: not a level of effort"
    yield from _block_refusals(blocks(body), schema_of(body))
    yield from (f"output_config.format.schema: {reason}" for reason in _schema_refusals(schema_of(body)))


def _block_refusals(content, schema):
    if sum("cache_control" in block for block in content) > 4:
        yield "A maximum of 4 blocks with cache_control may be provided"
    if any(block["type"] == "text" and not block["text"].strip() for block in content):
        yield "text content blocks must contain non-whitespace text"
    if schema and any(block.get("citations", {}).get("enabled") for block in content):
        yield "Citations cannot be combined with structured output"


def _schema_refusals(schema):
    nodes = list(_nodes(schema))
    for node in nodes:
        yield from (f"'{keyword}' is not supported" for keyword in node.keys() & _UNSUPPORTED)
        if node.get("type") == "object" and node.get("additionalProperties") is not False:
            yield "'additionalProperties' must be false"
        if node.get("minItems", 0) > 1:
            yield "'minItems' must be 0 or 1"
        if node.get("enum") == []:
            yield "'enum' must not be empty"
    if sum(len(node.get("properties", {}).keys() - node.get("required", [])) for node in nodes) > 24:
        yield "too many optional parameters"
    if sum("anyOf" in node or isinstance(node.get("type"), list) for node in nodes) > 16:
        yield "too many parameters with union types"
    if any(_recurs(name, schema["$defs"]) for name in schema.get("$defs", {})):
        yield "recursive schemas are not supported"


def _nodes(schema):
    yield schema
    named = (*schema.get("properties", {}).values(), *schema.get("$defs", {}).values())
    for child in (*named, *schema.get("anyOf", ()), *([schema["items"]] if "items" in schema else [])):
        yield from _nodes(child)


def _recurs(name, definitions, path=()):
    used = (node["$ref"].rpartition("/")[2] for node in _nodes(definitions[name]) if "$ref" in node)
    return name in path or any(_recurs(other, definitions, (*path, name)) for other in used)


def dollars(model, usage):
    fresh, written, read = (usage[f"{kind}input_tokens"] for kind in ("", "cache_creation_", "cache_read_"))
    price_in, price_out, price_read = PRICES[model]
    cost = ((fresh + 1.25 * written) * price_in + read * price_read + usage["output_tokens"] * price_out) / 1e6
    return cost * (5 if "haiku" in model and fresh + written + read > 100_000 else 1)


class PromptCache:
    """A prefix match up to a breakpoint. Another model, schema or effort misses."""

    def __init__(self, seconds):
        self._seconds = seconds
        self._entries = {}  # a prefix's hash: when it can first be read, and when it expires

    def use(self, body, now, reply_begins):
        """The input side of `usage`. What this request writes can be read once its reply has begun."""
        prefix = hashlib.sha256(json.dumps([body["model"], body.get("output_config"), thinks(body)]).encode())
        size = tokens(json.dumps(schema_of(body), separators=(",", ":")))  # the schema is billed as prompt
        read = cached = 0
        for block in blocks(body):
            prefix.update(block["text"].encode() + b"\0")
            size += tokens(block["text"])
            if self._seconds and "cache_control" in block and size >= LEAST_CACHEABLE:
                key, cached = prefix.digest(), size
                readable, expires = self._entries.get(key, (math.inf, 0))
                if readable <= now < expires:
                    read = size
                first = min(readable, reply_begins) if now < expires else reply_begins
                self._entries[key] = (first, max(now, first) + self._seconds)
        return {
            "input_tokens": size - cached,
            "cache_creation_input_tokens": cached - read,
            "cache_read_input_tokens": read,
        }


@dataclass
class RateLimit:
    """A token bucket: `most` of something in `seconds`, refilled evenly."""

    most: float
    of: str = "requests"  # or "input_tokens", which leaves out cache reads, or "output_tokens"
    seconds: float = 60
    _full_at: float = 0

    def wait(self, now):
        """Seconds until there is room for one more."""
        return max(0, self._full_at - now - self.seconds * (1 - 1 / self.most))

    def spend(self, usage, now):
        amount = {
            "requests": 1,
            "input_tokens": usage["input_tokens"] + usage["cache_creation_input_tokens"],
            "output_tokens": usage["output_tokens"],
        }[self.of]
        self._full_at = max(self._full_at, now) + amount * self.seconds / self.most
