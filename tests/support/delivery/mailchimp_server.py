"""Mailchimp's campaigns. It has no route under /actions/, where all that sends is."""

from base64 import b64decode

from tests.support.delivery.service import PAGE, Service
from tests.support.json_server import Response

_SETTINGS = ("title", "subject_line", "preview_text", "from_name", "reply_to")
_REQUIRED = ("subject_line", "from_name", "reply_to")


class MailchimpServer(Service):
    SUBJECT, BODY, DRAFT, SENT = "subject_line", "html", "save", "sent"
    TAG = r"\*\|"
    key, audience = "0123456789abcdef-us21", "a1b2c3"

    @property
    def variables(self):
        address = f"{self.url}/3.0"
        return {"MAILCHIMP_API_KEY": self.key, "MAILCHIMP_LIST_ID": self.audience, "MAILCHIMP_BASE_URL": address}

    def add(self, **fields):
        number = next(self.ids)
        return self.emails.setdefault(f"c{number}", {"id": f"c{number}", "web_id": number, "status": "save"} | fields)

    def accepts(self, headers):
        scheme, _, credentials = headers.get("Authorization", "").partition(" ")
        return scheme == "Basic" and b64decode(credentials).decode().partition(":")[2] == self.key

    def error(self, reason):
        return {"title": "Refused", "detail": reason}

    def route(self, method, path, query, body):
        match method, path:
            case "GET", ["3.0", "lists", self.audience]:
                return Response(200, {"campaign_defaults": {"from_name": "Curator", "from_email": "me@letter.example"}})
            case "GET", ["3.0", "campaigns"]:
                found, start = [_shown(each) for each in reversed(self.emails.values())], int(query["offset"])
                return Response(200, {"campaigns": found[start : start + PAGE], "total_items": len(found)})
            case "POST", ["3.0", "campaigns"] if body["type"] == "regular" and body["recipients"]["list_id"]:
                return Response(200, _shown(self.add(**body["settings"])))
            case _, ["3.0", "campaigns", campaign, *rest] if campaign in self.emails:
                return self._campaign(method, rest, self.emails[campaign], body)
            case "GET", ["3.0", "lists" | "campaigns", _]:
                return Response(404, self.error("The requested resource could not be found."))

    def _campaign(self, method, path, campaign, body):
        match method, path:
            case "GET", []:
                return Response(200, _shown(campaign))
            case "PATCH", [] if all(body["settings"].get(name) for name in _REQUIRED):
                campaign |= body["settings"]
                return Response(200, _shown(campaign))
            case "GET" | "PUT", ["content"]:
                campaign |= body or {}
                return Response(200, {"html": campaign["html"]} if "html" in campaign else {})


def _shown(campaign):
    settings = {name: campaign[name] for name in _SETTINGS if name in campaign}
    return {name: campaign[name] for name in ("id", "web_id", "status")} | {"settings": settings}
