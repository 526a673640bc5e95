"""Drafts in Kit, inside the account's default template. `send_at` would schedule one, so it is never given."""

from collections.abc import Mapping
from typing import Any, ClassVar

from pydantic import BaseModel

from masthead.adapters.delivery.api import Api, fingerprints
from masthead.ports.delivery import DRAFT, Fingerprints, Letter, RemoteDraft


class _Broadcast(BaseModel):
    id: int
    status: str = DRAFT
    subject: str | None = None
    preview_text: str | None = None
    description: str | None = None
    content: str | None = None
    public: bool | None = None
    send_at: str | None = None


class _One(BaseModel):
    broadcast: _Broadcast


class _Pagination(BaseModel):
    has_next_page: bool
    end_cursor: str | None = None


class _Page(BaseModel):
    broadcasts: list[_Broadcast]
    pagination: _Pagination


class Kit:
    NAME: ClassVar[str] = "Kit"
    NEEDS: ClassVar[tuple[str, ...]] = ("KIT_API_KEY",)

    def __init__(self, variables: Mapping[str, str]) -> None:
        key = variables["KIT_API_KEY"]
        self._api = Api(self.NAME, variables.get("KIT_BASE_URL") or "https://api.kit.com/v4", key)
        self._api.headers = {"X-Kit-Api-Key": key}

    def check(self) -> None:
        self._api.call("GET", "broadcasts", _Page, params={"per_page": 1})

    def find(self, issue: str) -> str | None:
        query: dict[str, Any] = {"per_page": 100}
        while True:
            page = self._api.call("GET", "broadcasts", _Page, params=query)
            for broadcast in page.broadcasts:
                if broadcast.description == issue:
                    return str(broadcast.id)
            if not page.pagination.has_next_page:
                return None
            query["after"] = page.pagination.end_cursor

    def read(self, draft: str) -> RemoteDraft | None:
        found = self._api.get_if_there(f"broadcasts/{draft}", _One)
        return _draft(found.broadcast) if found else None

    def create(self, letter: Letter) -> RemoteDraft:
        return _draft(self._api.call("POST", "broadcasts", _One, json=_fields(letter)).broadcast)

    def update(self, draft: str, letter: Letter) -> RemoteDraft:
        return _draft(self._api.call("PUT", f"broadcasts/{draft}", _One, json=_fields(letter)).broadcast)

    def fingerprints(self, letter: Letter) -> Fingerprints:
        return fingerprints(subject=letter.subject, preview=letter.preview, body=letter.plain)


def _fields(letter: Letter) -> dict[str, Any]:
    text = {"subject": letter.subject, "preview_text": letter.preview, "content": letter.plain}
    return text | {"description": letter.issue, "public": False}


def _draft(broadcast: _Broadcast) -> RemoteDraft:
    status = broadcast.status
    if status == DRAFT and broadcast.send_at:
        status = "scheduled"
    elif status == DRAFT and broadcast.public:
        status = "on the web"
    parts = fingerprints(subject=broadcast.subject, preview=broadcast.preview_text, body=broadcast.content)
    return RemoteDraft(str(broadcast.id), status, parts, f"https://app.kit.com/campaigns/{broadcast.id}/draft")
