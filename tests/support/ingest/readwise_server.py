"""Readwise Reader's list of documents, on loopback. Any other request is a breach."""

import datetime as dt
from urllib.parse import parse_qsl, urlsplit

from tests.support.ingest.sites import YESTERDAY, prose
from tests.support.json_server import JsonServer, Response

TOKEN = "a-readwise-token"
PAGE = 10


class ReadwiseServer(JsonServer):
    """`fault` is "busy", "hang" or "lost". `replies` are given first, one to a request."""

    def __init__(self):
        super().__init__(self._respond)
        self.variables = {"READWISE_BASE_URL": f"{self.url}/api/v3", "READWISE_TOKEN": TOKEN}
        self.documents = []
        self.replies = []
        self.fault = None
        self.breaches = []

    def __exit__(self, *error):
        super().__exit__(*error)
        assert not self.breaches

    def save(self, title, at=YESTERDAY, **fields):
        number = len(self.documents)
        document = {
            "id": f"doc{number}",
            "url": f"https://read.readwise.example/read/doc{number}",
            "source_url": f"https://ledger.example/saved/{number}",
            "title": title,
            "author": None,
            "site_name": "The Ledger",
            "category": "article",
            "location": "later",
            "parent_id": None,
            "notes": "",
            "published_date": None,
            "html_content": prose(number, 3),
            "saved_at": at.isoformat(),
            "updated_at": at.isoformat(),
        }
        self.documents.append(document | fields)
        return self.documents[-1]

    def _respond(self, method, path, headers, body):
        if (method, urlsplit(path).path) != ("GET", "/api/v3/list/"):
            self.breaches.append((method, path))
            return Response(404, {})
        if self.replies:
            return self.replies.pop(0)
        if self.fault == "hang":
            self.closing.wait()
        if self.fault:
            return Response(429, {}, {"Retry-After": 600}) if self.fault == "busy" else None
        if headers["Authorization"] != f"Token {TOKEN}":
            return Response(401, {"detail": "Invalid token."})
        return Response(200, self._page(dict(parse_qsl(urlsplit(path).query))))

    def _page(self, query):
        after = dt.datetime.fromisoformat(query.get("updatedAfter", "2000-01-01T00:00Z"))
        found = [
            document if query.get("withHtmlContent") == "true" else document | {"html_content": None}
            for document in self.documents
            if query.get("location") in (None, document["location"])
            and dt.datetime.fromisoformat(document["updated_at"]) > after
        ]
        start = int(query.get("pageCursor", 0))
        cursor = str(start + PAGE) if start + PAGE < len(found) else None
        return {"count": len(found), "nextPageCursor": cursor, "results": found[start : start + PAGE]}
