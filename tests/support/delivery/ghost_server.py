"""Ghost's posts, as a real Ghost 6 treats them. `make real-servers` tries the real one."""

import hmac
import json
import re
import time
from base64 import urlsafe_b64decode

from tests.support.delivery.service import Service
from tests.support.json_server import Response

_CARD = re.compile(r"(<!--kg-card-begin: html-->.*?<!--kg-card-end: html-->)", re.DOTALL)


class GhostServer(Service):
    SUBJECT, BODY, DRAFT, SENT = "title", "html", "draft", "published"
    TAG = r"%%\{"
    key = f"{'a' * 24}:{'0f' * 32}"

    @property
    def variables(self):
        return {"GHOST_URL": self.url, "GHOST_ADMIN_KEY": self.key}

    def add(self, **fields):
        number = next(self.ids)
        post = {"id": f"{number:024}", "status": "draft", "slug": str(number), "updated_at": str(number)} | fields
        if any(other["slug"] == post["slug"] for other in self.emails.values()):
            post["slug"] += "-2"
        return self.emails.setdefault(post["id"], post)

    def accepts(self, headers):
        scheme, _, token = headers.get("Authorization", "").partition(" ")
        head, claims, signature = (urlsafe_b64decode(f"{part}==") for part in token.split("."))
        name, secret = self.key.split(":")
        head, claims = json.loads(head), json.loads(claims)
        return (
            (scheme, head["alg"], head["kid"], claims["aud"]) == ("Ghost", "HS256", name, "/admin/")
            and signature == hmac.digest(bytes.fromhex(secret), token.rpartition(".")[0].encode(), "sha256")
            and time.time() < claims["exp"] <= claims["iat"] + 300
        )

    def error(self, reason):
        return {"errors": [{"type": "Refused", "message": reason, "context": None}]}

    def route(self, method, path, query, body):
        fields = _converted(body["posts"][0], query) if body else {}
        if "newsletter" in query or "published_at" in fields or fields.get("status", "draft") != "draft":
            return self.breach("This would be published.")
        if len(fields.get("title", "")) > 255 or len(fields.get("custom_excerpt") or "") > 300:
            return Response(422, self.error("Validation error, cannot save post."))
        match method, "/".join(path).removeprefix("ghost/api/admin/").split("/"):
            case "GET", ["posts"]:
                return Response(200, {"posts": list(self.emails.values())[:1]})
            case "GET", ["posts", "slug", slug]:
                return self._one(next((post for post in self.emails.values() if post["slug"] == slug), None), query)
            case "GET", ["posts", post]:
                return self._one(self.emails.get(post), query)
            case "POST", ["posts"]:
                return self._one(self.add(**fields), query, 201)
            case "PUT", ["posts", post] if "status" not in fields:  # which would unpublish a live post
                return self._update(self.emails[post], fields, query)

    def _update(self, post, fields, query):
        if fields["updated_at"] != post["updated_at"]:
            return Response(409, self.error("Saving failed! Someone else is editing this post."))
        post |= fields | {"updated_at": str(next(self.ids))}
        return self._one(post, query)

    def _one(self, post, query, status=200):
        if post is None:
            return Response(404, self.error("Resource not found error, cannot read post."))
        return Response(status, {"posts": [post if query.get("formats") == "html" else post | {"html": None}]})


def _converted(fields, query):
    """Without `source=html` the body is dropped. With it, all but a card loses its ids, classes and line breaks."""
    parts = _CARD.split(fields["html"] if query.get("source") == "html" else "")
    parts[::2] = [re.sub(r' (id|class|style)="[^"]*"|\n', "", part) for part in parts[::2]]
    return fields | {"html": "".join(parts)}
