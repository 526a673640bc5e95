"""Buttondown's emails endpoint. Like the real one, it would send whatever is not said to be a draft."""

from tests.support.delivery.service import PAGE, Service
from tests.support.json_server import Response

_FILTERS = {"status", "source", "ordering", "excluded_fields", "page"}  # metadata is not one


class ButtondownServer(Service):
    SUBJECT, BODY, DRAFT, SENT = "subject", "body", "draft", "sent"
    key = "buttondown-test-key"

    @property
    def variables(self):
        return {"BUTTONDOWN_API_KEY": self.key, "BUTTONDOWN_BASE_URL": f"{self.url}/v1"}

    def add(self, **fields):
        email = {"id": f"em_{next(self.ids)}", "status": "draft", "metadata": {}, "subject": "", "body": ""} | fields
        return self.emails.setdefault(email["id"], email)

    def accepts(self, headers):
        if "X-Buttondown-Live-Dangerously" in headers:
            self.breach("A send was confirmed.")
        return headers.get("Authorization") == f"Token {self.key}"

    def error(self, reason):
        return {"code": "refused", "detail": reason}

    def route(self, method, path, query, body):
        if body and (body.get("status") != "draft" or body.get("publish_date")):
            return self.breach("This would be sent.")
        match method, path:
            case "GET", ["v1", "emails"] if query.keys() <= _FILTERS:
                return self._list(query)
            case "POST", ["v1", "emails"] if body["subject"]:
                return Response(201, _shown(self.add(**body)))
            case "GET" | "PATCH", ["v1", "emails", email] if email in self.emails:
                self.emails[email] |= body or {}
                return Response(200, _shown(self.emails[email]))
            case "GET", ["v1", "emails", _]:
                return Response(404, self.error("Not found."))

    def _list(self, query):
        found = list(self.emails.values())[:: -1 if query.get("ordering") == "-creation_date" else 1]
        end = int(query.get("page", 1)) * PAGE
        more = f"{self.url}/v1/emails?page={end // PAGE + 1}" if end < len(found) else None
        results = [{k: v for k, v in e.items() if k != query.get("excluded_fields")} for e in found[end - PAGE : end]]
        return Response(200, {"results": results, "count": len(found), "next": more})


def _shown(email):
    return email | {"body": f"<!-- buttondown-editor-mode: plaintext -->{email['body']}"}
