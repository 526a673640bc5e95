"""Drafts in Buttondown. Its API sends an email unless told otherwise, so every write says `draft`."""

import re
from collections.abc import Mapping
from itertools import count
from typing import Any, ClassVar

from pydantic import BaseModel

from masthead.adapters.delivery.api import Api, fingerprints
from masthead.ports.delivery import Fingerprints, Letter, RemoteDraft

_MODE = re.compile(r"^<!-- buttondown-editor-mode: \w+ -->")  # which Buttondown puts before a body


class _Email(BaseModel):
    id: str
    status: str
    subject: str = ""
    description: str = ""
    body: str = ""
    metadata: dict[str, Any] | None = None


class _Page(BaseModel):
    results: list[_Email]
    next: str | None = None


class Buttondown:
    NAME: ClassVar[str] = "Buttondown"
    NEEDS: ClassVar[tuple[str, ...]] = ("BUTTONDOWN_API_KEY",)

    def __init__(self, variables: Mapping[str, str]) -> None:
        key = variables["BUTTONDOWN_API_KEY"]
        self._api = Api(self.NAME, variables.get("BUTTONDOWN_BASE_URL") or "https://api.buttondown.com/v1", key)
        self._api.headers = {"Authorization": f"Token {key}"}

    def check(self) -> None:
        self._page(1)

    def find(self, issue: str) -> str | None:
        """An email's metadata may hold anything, but the list cannot be filtered by it."""
        for number in count(1):
            page = self._page(number)
            for email in page.results:
                if (email.metadata or {}).get("masthead") == issue and email.status != "deleted":
                    return email.id
            if not page.next:
                break
        return None

    def read(self, draft: str) -> RemoteDraft | None:
        email = self._api.get_if_there(f"emails/{draft}", _Email)
        return _draft(email) if email and email.status != "deleted" else None

    def create(self, letter: Letter) -> RemoteDraft:
        fields = _fields(letter) | {"metadata": {"masthead": letter.issue}}
        return _draft(self._api.call("POST", "emails", _Email, json=fields))

    def update(self, draft: str, letter: Letter) -> RemoteDraft:
        return _draft(self._api.call("PATCH", f"emails/{draft}", _Email, json=_fields(letter)))

    def fingerprints(self, letter: Letter) -> Fingerprints:
        return fingerprints(subject=letter.subject, preview=letter.preview, body=letter.markdown)

    def _page(self, number: int) -> _Page:
        query = {"source": "api", "ordering": "-creation_date", "excluded_fields": "body", "page": number}
        return self._api.call("GET", "emails", _Page, params=query)


def _fields(letter: Letter) -> dict[str, Any]:
    return {"subject": letter.subject, "description": letter.preview, "body": letter.markdown, "status": "draft"}


def _draft(email: _Email) -> RemoteDraft:
    parts = fingerprints(subject=email.subject, preview=email.description, body=_MODE.sub("", email.body))
    return RemoteDraft(email.id, email.status, parts, f"https://buttondown.com/emails/{email.id}")
