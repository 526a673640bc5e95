"""Drafts in Ghost, as text that its editor can edit. An update has no status, which could unpublish."""

import base64
import hmac
import json
import re
import time
from collections.abc import Mapping
from typing import Any, ClassVar

from lxml import html
from pydantic import BaseModel

from masthead.adapters.delivery.api import Api, fingerprints
from masthead.domain.errors import MastheadError
from masthead.ports.delivery import DRAFT, Fingerprints, Letter, RemoteDraft

_TITLE_LIMIT, _EXCERPT_LIMIT = 255, 300  # characters
_TOKEN_LIFE = 300  # seconds: the most that Ghost allows
_NOTES = re.compile(r'<ol class="notes">.*</ol>', re.DOTALL)
_READING = {"formats": "html"}
_WRITING = _READING | {"source": "html"}  # without it, Ghost accepts the post and drops its body


class _Post(BaseModel):
    id: str
    status: str
    title: str
    updated_at: str
    custom_excerpt: str | None = None
    html: str | None = None


class _Posts(BaseModel):
    posts: list[_Post]


class Ghost:
    NAME: ClassVar[str] = "Ghost"
    NEEDS: ClassVar[tuple[str, ...]] = ("GHOST_URL", "GHOST_ADMIN_KEY")

    def __init__(self, variables: Mapping[str, str]) -> None:
        url, key = (variables[name] for name in self.NEEDS)
        if not re.fullmatch(r"\w+:([0-9a-f]{2})+", key):
            raise MastheadError("That is not a Ghost Admin API key, which has a colon in it. Copy it again.")
        url = url if "://" in url else f"https://{url}"
        self._site = re.sub(r"(?<!/)/ghost([/#].*)?$", "", url.rstrip("/"))  # people paste the admin page's address
        self._api = Api(self.NAME, f"{self._site}/ghost/api/admin", key)
        self._api.headers = {"Authorization": f"Ghost {_token(key)}", "Accept-Version": "v6.0"}
        self._last_seen: dict[str, str] = {}  # each post's `updated_at`

    def check(self) -> None:
        self._api.call("GET", "posts/", _Posts, params={"limit": 1})

    def find(self, issue: str) -> str | None:
        found = self._api.get_if_there(f"posts/slug/{_slug(issue)}/", _Posts)
        return found.posts[0].id if found else None

    def read(self, draft: str) -> RemoteDraft | None:
        found = self._api.get_if_there(f"posts/{draft}/", _Posts, params=_READING)
        return self._draft(found) if found else None

    def create(self, letter: Letter) -> RemoteDraft:
        post = _fields(letter) | {"slug": _slug(letter.issue), "status": DRAFT}
        return self._draft(self._api.call("POST", "posts/", _Posts, params=_WRITING, json={"posts": [post]}))

    def update(self, draft: str, letter: Letter) -> RemoteDraft:
        """Ghost refuses this if the post was changed or published since `read`."""
        post, query = _fields(letter) | {"updated_at": self._last_seen[draft]}, _WRITING | {"save_revision": "true"}
        return self._draft(self._api.call("PUT", f"posts/{draft}/", _Posts, params=query, json={"posts": [post]}))

    def fingerprints(self, letter: Letter) -> Fingerprints:
        fields = _fields(letter)
        return _fingerprints(fields["title"], fields["custom_excerpt"], fields["html"])

    def _draft(self, found: _Posts) -> RemoteDraft:
        post = found.posts[0]
        self._last_seen[post.id] = post.updated_at
        parts = _fingerprints(post.title, post.custom_excerpt, post.html)
        return RemoteDraft(post.id, post.status, parts, f"{self._site}/ghost/#/editor/post/{post.id}")


def _fields(letter: Letter) -> dict[str, Any]:
    """Ghost drops the ids from what it converts, so the notes go in a card, which it keeps as written."""
    body = _NOTES.sub(r"<!--kg-card-begin: html-->\g<0><!--kg-card-end: html-->", letter.plain)
    return {"title": letter.subject[:_TITLE_LIMIT], "custom_excerpt": letter.preview[:_EXCERPT_LIMIT], "html": body}


def _fingerprints(title: str, excerpt: str | None, body: str | None) -> Fingerprints:
    """Ghost rewrites the HTML that it is given, so a body is known by its words, its links and what is stressed."""
    root = html.fragment_fromstring(body or "", create_parent=True)
    stressed = (node.text_content() for node in root.iter("strong", "em", "h2", "h3", "blockquote", "li"))
    links = sorted({address for _, _, address, _ in root.iterlinks()})
    outline = "".join("".join((root.text_content(), *stressed, *links)).split())
    return fingerprints(title=title, excerpt=excerpt, body=outline)


def _slug(issue: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", issue.lower()))


def _token(key: str) -> str:
    """A JSON Web Token, signed with the key's second half."""
    name, secret = key.split(":")
    now = int(time.time())
    claims = ({"alg": "HS256", "typ": "JWT", "kid": name}, {"iat": now, "exp": now + _TOKEN_LIFE, "aud": "/admin/"})
    signed = ".".join(_base64(json.dumps(part).encode()) for part in claims)
    return f"{signed}.{_base64(hmac.digest(bytes.fromhex(secret), signed.encode(), 'sha256'))}"


def _base64(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
