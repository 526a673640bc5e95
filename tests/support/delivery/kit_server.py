"""Kit's broadcasts, in version 4 of its API."""

from tests.support.delivery.service import PAGE, Service
from tests.support.json_server import Response


class KitServer(Service):
    SUBJECT, BODY, DRAFT, SENT = "subject", "content", "draft", "completed"
    key = "kit_test_key"

    @property
    def variables(self):
        return {"KIT_API_KEY": self.key, "KIT_BASE_URL": f"{self.url}/v4"}

    def add(self, **fields):
        broadcast = {"id": next(self.ids), "status": "draft", "public": False, "send_at": None} | fields
        return self.emails.setdefault(str(broadcast["id"]), broadcast)

    def accepts(self, headers):
        return headers.get("X-Kit-Api-Key") == self.key

    def error(self, reason):
        return {"errors": [reason]}

    def route(self, method, path, query, body):
        if body and ("send_at" in body or "status" in body or body.get("public")):
            return self.breach("This would be scheduled or published.")
        match method, path:
            case "GET", ["v4", "broadcasts"]:
                found, start = list(reversed(self.emails.values())), int(query.get("after", 0))
                pagination = {"has_next_page": start + PAGE < len(found), "end_cursor": str(start + PAGE)}
                return Response(200, {"broadcasts": found[start : start + PAGE], "pagination": pagination})
            case "POST", ["v4", "broadcasts"]:
                return Response(201, {"broadcast": self.add(**body)})
            case "GET" | "PUT", ["v4", "broadcasts", broadcast] if broadcast in self.emails:
                self.emails[broadcast] |= body or {}
                return Response(200, {"broadcast": self.emails[broadcast]})
            case "GET", ["v4", "broadcasts", _]:
                return Response(404, self.error("Not Found"))
