"""Drafts in Buttondown. Its API sends an email unless told otherwise, so every write says `draft` and checks."""

from itertools import count
from typing import Any
from urllib.parse import quote

import httpx2

from masthead.adapters.models.http_status import is_passing, is_sendable, quoted
from masthead.domain.errors import MastheadError, Outage
from masthead.ports.delivery import Letter

_TIMEOUT = 20  # seconds
_AGAIN = "The approval is kept; approve again to retry."


class Buttondown:
    def __init__(self, base_url: str, key: str) -> None:
        if not is_sendable(key):
            raise MastheadError("The Buttondown key has a line break or a curly quote in it. Paste it again.")
        self._key = key
        self._http = httpx2.Client(base_url=base_url, headers={"Authorization": f"Token {key}"}, timeout=_TIMEOUT)

    def find(self, issue: str) -> str | None:
        for page in count(1):
            found = self._call("GET", "emails", params={"status": "draft", "page": page})
            for email in found.get("results", ()):
                if (email.get("metadata") or {}).get("masthead") == issue:
                    return str(email["id"])
            if not found.get("next"):
                break
        return None

    def status(self, draft: str) -> str | None:
        status = self._call("GET", f"emails/{quote(draft, safe='')}", may_be_gone=True).get("status")
        return None if status in (None, "deleted") else str(status)

    def create(self, letter: Letter) -> str:
        return self._write("POST", "emails", letter)

    def update(self, draft: str, letter: Letter) -> None:
        self._write("PATCH", f"emails/{quote(draft, safe='')}", letter)

    def _write(self, method: str, path: str, letter: Letter) -> str:
        fields = {"subject": letter.subject, "description": letter.preview, "body": letter.markdown}
        email = self._call(method, path, json=fields | {"status": "draft", "metadata": {"masthead": letter.issue}})
        if email.get("status") != "draft":
            raise MastheadError(
                f"Buttondown was asked for a draft, and says that the email is {email.get('status')}. Check it now."
            )
        return str(email["id"])

    def _call(self, method: str, path: str, may_be_gone: bool = False, **request: Any) -> dict[str, Any]:
        try:
            response = self._http.request(method, path, **request)
            if response.is_success:
                return dict(response.json())
        except (httpx2.HTTPError, ValueError) as error:
            raise Outage(f"Buttondown did not answer ({quoted(error, self._key)}). {_AGAIN}") from error
        status = response.status_code
        if status == 404 and may_be_gone:
            return {}
        if status in (401, 403):
            raise MastheadError(f"Buttondown rejected the key. Set a valid one. {_AGAIN}")
        failure = Outage if is_passing(status) else MastheadError
        raise failure(f"Buttondown answered {status}: {quoted(response.text, self._key)}. {_AGAIN}")
