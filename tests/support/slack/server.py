"""A stand-in for Slack's Web API on loopback, which refuses what Slack's reference says that Slack refuses."""

import json
import math
import re
import threading
import time
from collections import Counter
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

CHANNEL = "C0NEWS0001"
TOKEN = "xoxb-loopback-only"


@dataclass
class Posted:
    ts: str
    fields: dict

    @property
    def thread(self):
        return self.fields.get("thread_ts")

    @property
    def words(self):
        """All that the blocks show."""
        return "\n".join(text["text"] for text in _texts(self.fields["blocks"]))

    @property
    def buttons(self):
        return {e["action_id"]: e for b in self.fields["blocks"] if b["type"] == "actions" for e in b["elements"]}

    @property
    def links(self):
        return {label: url for url, label in re.findall(r"<(https?://[^|>]*)\|([^>]*)>", self.words)}

    @property
    def pings(self):
        """Explicit mentions anywhere, and bare ones wherever Slack would look for them."""
        marked_up = [text for text in _texts(self.fields["blocks"]) if text["type"] == "mrkdwn"]
        everything = [self.fields["text"], *(text["text"] for text in marked_up)]
        parsed = [text["text"] for text in marked_up if not text.get("verbatim")]
        if self.fields.get("link_names") or self.fields.get("parse") == "full":
            parsed.append(self.fields["text"])
        return re.findall(r"<[!@#][^>]*>", "\n".join(everything)) + re.findall(r"@\w+", "\n".join(parsed))


class SlackServer(ThreadingHTTPServer):
    """A context manager. Posts closer together than `gap` seconds are refused with a 429.

    `fault(fields)` decides the fate of a post: None, an error's code, "429", or one of these, after which the
    message is in the channel all the same: "hang_up", "500".
    """

    def __init__(self, gap=0.0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/"
        self.gap, self.fault = gap, lambda fields: None
        self.scopes = ["channels:history", "chat:write", "groups:history", "reactions:read"]
        self.joined = True
        self.messages, self.whispers, self.refusals = [], [], Counter()
        self._last_post, self._lock = -math.inf, threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def saying(self, words):
        """The one message that shows these words."""
        (found,) = (message for message in self.messages if words in message.words)
        return found

    def replies(self, ts):
        return [message for message in self.messages if message.thread == ts]

    def answer(self, method, token, fields):
        """A status, headers and a body; or None to hang up."""
        with self._lock:
            if error := self._refusal(method, token, fields):
                return self._refused(error)
            if method == "chat.postMessage":
                return self._post(fields)
            if method == "chat.postEphemeral":
                self.whispers.append(Posted("", fields))
            if method == "chat.update":
                next(message for message in self.messages if message.ts == fields["ts"]).fields |= fields
            return 200, {"x-oauth-scopes": ",".join(self.scopes)}, {"ok": True}

    def _refusal(self, method, token, fields):
        needs = {"chat.postMessage": "chat:write", "chat.postEphemeral": "chat:write", "chat.update": "chat:write"}
        needs |= {"conversations.history": "channels:history", "auth.test": None}
        if method not in needs:
            return "unknown_method"
        if token != f"Bearer {TOKEN}":
            return "invalid_auth"
        if method == "auth.test":
            return None
        faults = {
            "missing_scope": needs[method] not in self.scopes,
            "channel_not_found": fields.get("channel") != CHANNEL,
            "not_in_channel": not self.joined,
            "user_not_in_channel": method == "chat.postEphemeral" and not fields.get("user"),
            "no_text": method.startswith("chat.") and not fields.get("text"),
            "msg_too_long": _length(fields.get("text", "")) > 4_000,
            "invalid_blocks": not blocks_are_valid(fields.get("blocks", [])),
            "msg_blocks_too_long": len(json.dumps(fields.get("blocks"), ensure_ascii=False).encode()) > 13_000,
            "message_not_found": method == "chat.update" and fields["ts"] not in {m.ts for m in self.messages},
        }
        return next((error for error, found in faults.items() if found), None)

    def _post(self, fields):
        wait = self._last_post + self.gap - time.monotonic()
        fault = "429" if wait > 0 else self.fault(fields)
        if fault == "429":
            return self._refused("ratelimited", 429, {"Retry-After": math.ceil(max(wait, 0))})
        if fault not in (None, "hang_up", "500"):
            return self._refused(fault)
        self._last_post = time.monotonic()
        self.messages.append(posted := Posted(f"1700000000.{len(self.messages) + 1:06}", fields))
        if fault:
            return None if fault == "hang_up" else self._refused("fatal_error", 500)
        return 200, {}, {"ok": True, "channel": CHANNEL, "ts": posted.ts}

    def _refused(self, error, status=200, headers=None):
        self.refusals[error] += 1
        return status, headers or {}, {"ok": False, "error": error}


def blocks_are_valid(blocks):
    return len(blocks) <= 50 and all(map(_block_is_valid, blocks))


def _block_is_valid(block):
    elements = block.get("elements", [])
    if block["type"] == "section":
        return _fits(block["text"]["text"], 3_000)
    if block["type"] == "context":
        return 1 <= len(elements) <= 10 and all(_fits(element["text"], 3_000) for element in elements)
    if block["type"] == "actions":
        distinct = len({element["action_id"] for element in elements}) == len(elements)
        return 1 <= len(elements) <= 25 and distinct and all(map(_button_is_valid, elements))
    return False


def _button_is_valid(button):
    limits = ((button["text"]["text"], 75), (button["value"], 2_000), (button["action_id"], 255))
    return button["text"]["type"] == "plain_text" and all(_fits(*limit) for limit in limits)


def _fits(text, limit):
    return 1 <= _length(text) <= limit


def _length(text):
    """In UTF-16 units, the strictest reading of "characters"."""
    return len(text.encode("utf-16-le")) // 2


def _texts(node):
    if isinstance(node, dict) and node.get("type") in ("mrkdwn", "plain_text"):
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _texts(child)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        fields = json.loads(raw) if "json" in self.headers.get("content-type", "") else dict(parse_qsl(raw))
        if answer := self.server.answer(self.path.removeprefix("/api/"), self.headers.get("authorization"), fields):
            status, headers, body = answer
            self.send_response(status)
            for name, value in (headers | {"content-type": "application/json"}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass
