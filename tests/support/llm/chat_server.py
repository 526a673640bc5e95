"""A stand-in for an OpenAI-compatible server on loopback."""

import json

from tests.support.json_server import JsonServer, Response
from tests.support.llm import messages_rules as rules
from tests.support.llm.access import connected
from tests.support.llm.wire_answers import sensible


def completion(content, finish_reason="stop", **rest):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return Response(200, {"choices": [choice], **rest})


def _refusal(message):
    return Response(400, {"error": {"message": message, "type": "invalid_request_error"}})


class ChatServer(JsonServer):
    """`answer(body)` gives a reply's JSON, or a whole Response. With a `key`, it wants that key.

    Models behave as they are named. As at OpenAI, `gpt-5` refuses `max_tokens` and an effort of none, and `gpt-4o`
    refuses any effort. As on Ollama, `qwen3` ignores `max_completion_tokens`, and thinks until it is told not to.
    """

    def __init__(self, answer=sensible, key=None):
        super().__init__(self._respond)
        self.url += "/v1"
        self.answer, self.key = answer, key
        self.bodies = []

    @property
    def environment(self):
        return {"OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": self.key or ""}

    def model(self, call_seconds=30, concurrency=8, **variables):
        return connected("openai", self.environment | variables, call_seconds, concurrency)

    def _respond(self, method, path, headers, body):
        if (method, path) not in {("POST", "/v1/chat/completions"), ("GET", "/v1/models")}:
            return Response(404, "404 page not found")
        if headers.get("authorization") != (self.key and f"Bearer {self.key}"):
            return Response(401, {"error": {"message": f"Incorrect API key: {headers.get('authorization')}"}})
        if method == "GET":
            return Response(200, {"object": "list", "data": []})
        self.bodies.append(body)
        if isinstance(answer := self._as_named(body) or self.answer(body), Response):
            return answer
        text = json.dumps(answer)
        prompt = sum(rules.tokens(block["text"]) for block in rules.blocks(body))
        return completion(text, usage={"prompt_tokens": prompt, "completion_tokens": rules.tokens(text)})

    def _as_named(self, body):
        model, effort = body["model"], body.get("reasoning_effort")
        if model == "gpt-5" and "max_tokens" in body:
            return _refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        if (model, effort) == ("gpt-5", "none") or (model == "gpt-4o" and effort):
            return _refusal(f"Unsupported value: 'reasoning_effort' does not support '{effort}' with this model.")
        if model.startswith("qwen3") and (effort is None or "max_tokens" not in body):
            return completion("", "length")
        return None
