"""Buttondown's emails endpoint on loopback. Like the real one, it sends whatever is not said to be a draft."""

from urllib.parse import parse_qs, urlsplit

from tests.support.json_server import JsonServer, Response

PAGE = 2


class ButtondownServer(JsonServer):
    key = "buttondown-test-key"

    def __init__(self):
        super().__init__(self._respond)
        self._http.RequestHandlerClass = type(
            "Handler", (self._http.RequestHandlerClass,), {"do_PATCH": self._http.RequestHandlerClass.do_POST}
        )
        self.emails = {}
        self.lose_next_reply = False  # the write happens, and the caller never hears

    def add(self, **fields):
        email = {"id": f"em_{len(self.emails)}", "status": "about_to_send", "metadata": {}} | fields
        self.emails[email["id"]] = email
        return email

    def _respond(self, method, path, headers, body):
        address = urlsplit(path)
        if headers.get("Authorization") != f"Token {self.key}":
            return Response(401, {"detail": "Invalid token."})
        if "X-Buttondown-Live-Dangerously" in headers or (body is not None and not body.get("subject")):
            return Response(400, {"detail": "Refused."})
        if address.path == "/v1/emails":
            return self._create(body) if method == "POST" else self._list(parse_qs(address.query))
        if (email := self.emails.get(address.path.removeprefix("/v1/emails/"))) is None:
            return Response(404, {"detail": "Not found."})
        email.update(body or {})
        return Response(200, email)

    def _create(self, body):
        email = self.add(**body)
        lost, self.lose_next_reply = self.lose_next_reply, False
        return None if lost else Response(201, email)

    def _list(self, query):
        found = [email for email in self.emails.values() if email["status"] in query.get("status", [email["status"]])]
        end = int(query.get("page", ["1"])[0]) * PAGE
        more = f"{self.url}/v1/emails?page={end // PAGE + 1}" if end < len(found) else None
        return Response(200, {"results": found[end - PAGE : end], "count": len(found), "next": more})
