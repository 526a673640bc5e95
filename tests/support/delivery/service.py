"""What the newsletter services' stand-ins share: the ways to fail, and a list of requests that could reach readers."""

from itertools import count
from urllib.parse import parse_qsl, urlsplit

from tests.support.json_server import JsonServer, Response

PAGE = 2  # at most, whatever size is asked for


class Service(JsonServer):
    """Leaving it fails if anything was sent, scheduled or published, or a route was called that it does not know.

    A subclass gives `key`, `variables`, `accepts`, `error` and `route`, and names the fields that tests look at.
    """

    SUBJECT = BODY = DRAFT = SENT = ""
    TAG = r"\{[{%#]"  # how one of its template tags begins

    def __init__(self):
        super().__init__(self._respond)
        self.emails = {}
        self.ids = count(1)
        self.breaches = []
        self.refusals = []  # answers to give before any request is looked at
        self.stalled = False
        self.lose_reply_to_write = None  # 1 for the next: the write happens, and the caller never hears

    def __exit__(self, *error):
        super().__exit__(*error)
        assert not self.breaches

    def refuse(self, status, reason="No.", **headers):
        self.refusals.append(Response(status, self.error(reason), headers))

    def breach(self, what):
        self.breaches.append(what)
        return Response(400, self.error(what))

    def _respond(self, method, path, headers, body):
        if self.stalled:
            self.closing.wait()
            return None
        if self.refusals:
            return self.refusals.pop(0)
        if not self.accepts(headers):
            return Response(401, self.error("The key is not valid."))
        address = urlsplit(path)
        response = self.route(method, address.path.strip("/").split("/"), dict(parse_qsl(address.query)), body)
        if method != "GET" and self.lose_reply_to_write:
            self.lose_reply_to_write -= 1
            if not self.lose_reply_to_write:
                return None
        return response or self.breach(f"{method} {path}")
