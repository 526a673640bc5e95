"""A stand-in for an OpenAI-compatible server on loopback."""

import json

from tests.support.json_server import JsonServer, Response
from tests.support.llm import messages_rules as rules
from tests.support.llm.wire_answers import sensible


def completion(content, finish_reason="stop", **rest):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return Response(200, {"choices": [choice], **rest})


class ChatServer(JsonServer):
    """`answer(body)` gives a reply's JSON, or a whole Response. With a `key`, it wants that key."""

    def __init__(self, answer=sensible, key=None):
        super().__init__(self._respond)
        self.url += "/v1"
        self.answer, self.key = answer, key
        self.bodies = []

    def _respond(self, method, path, headers, body):
        if (method, path) != ("POST", "/v1/chat/completions"):
            return Response(404, "404 page not found")
        if headers.get("authorization") != (self.key and f"Bearer {self.key}"):
            return Response(401, {"error": {"message": f"Incorrect API key: {headers.get('authorization')}"}})
        self.bodies.append(body)
        if isinstance(answer := self.answer(body), Response):
            return answer
        text = json.dumps(answer)
        prompt = sum(rules.tokens(block["text"]) for block in rules.blocks(body))
        return completion(text, usage={"prompt_tokens": prompt, "completion_tokens": rules.tokens(text)})
