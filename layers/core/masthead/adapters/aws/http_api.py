"""API Gateway's HTTP API, in payload format 2.0."""

import base64
import gzip
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

_ALWAYS = {
    "cache-control": "no-store",
    "referrer-policy": "no-referrer",  # a page's address is its key, and the page links to strangers' sites
    "x-content-type-options": "nosniff",
    "x-robots-tag": "noindex, nofollow",
    "x-frame-options": "DENY",
}
_TYPES = {"html": "text/html; charset=utf-8", "json": "application/json"}
_NO_SCRIPT = "default-src 'none'; style-src 'unsafe-inline'; img-src https: data:; base-uri 'none'; form-action 'none'"
_OWN_POLICY = ("record.html", "paste.html")  # each names its one script by hash, in a policy of its own
_WORTH_PACKING = 500_000  # characters
_REPLY_LIMIT = 6_000_000  # bytes of JSON that Lambda will pass on; a long week's record is more
_TOO_LONG = "This is too long to send whole. Use a browser or `curl --compressed`, or else `masthead run --stack`."


@dataclass(frozen=True)
class Request:
    method: str
    headers: Mapping[str, str]
    parameters: Mapping[str, str]  # from the path
    body: bytes

    @classmethod
    def of(cls, event: Mapping[str, Any]) -> Self:
        body = event.get("body") or ""
        return cls(
            method=event["requestContext"]["http"]["method"],
            headers={name.lower(): value for name, value in (event.get("headers") or {}).items()},
            parameters=event.get("pathParameters") or {},
            body=base64.b64decode(body) if event.get("isBase64Encoded") else body.encode(errors="replace"),
        )


def answer(status: int, body: str = "", kind: str = "text") -> dict[str, Any]:
    headers = {"content-type": _TYPES.get(kind, "text/plain; charset=utf-8"), "content-security-policy": _NO_SCRIPT}
    return {"statusCode": status, "headers": _ALWAYS | headers, "body": body}


def page(request: Request, name: str, content: str) -> dict[str, Any]:
    response = answer(200, content, name.rpartition(".")[2])
    if name in _OWN_POLICY:
        response["headers"]["content-security-policy"] = "base-uri 'none'; form-action 'none'"
    if len(content) > _WORTH_PACKING and "gzip" in request.headers.get("accept-encoding", ""):
        response["headers"]["content-encoding"] = "gzip"
        response |= {"body": base64.b64encode(gzip.compress(content.encode(), 5)).decode(), "isBase64Encoded": True}
    return response if len(json.dumps(response)) <= _REPLY_LIMIT else answer(406, _TOO_LONG)
