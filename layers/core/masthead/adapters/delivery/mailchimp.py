"""Drafts in Mailchimp: a campaign, and then its content. All that sends is under /actions/, which is never called."""

import base64
import re
from collections.abc import Mapping
from typing import ClassVar

from pydantic import BaseModel

from masthead.adapters.delivery.api import Api, fingerprints
from masthead.domain.errors import MastheadError
from masthead.ports.delivery import DRAFT, Fingerprints, Letter, RemoteDraft

_LINE_LIMIT = 150  # characters, in a subject or a preview


class _Settings(BaseModel):
    title: str = ""
    subject_line: str = ""
    preview_text: str = ""
    from_name: str = ""
    reply_to: str = ""


class _Campaign(BaseModel):
    id: str
    web_id: int
    status: str
    settings: _Settings


class _Page(BaseModel):
    campaigns: list[_Campaign]
    total_items: int


class _Content(BaseModel):
    html: str = ""


class _Sender(BaseModel):
    from_name: str
    from_email: str


class _Audience(BaseModel):
    campaign_defaults: _Sender


class Mailchimp:
    NAME: ClassVar[str] = "Mailchimp"
    NEEDS: ClassVar[tuple[str, ...]] = ("MAILCHIMP_API_KEY", "MAILCHIMP_LIST_ID")

    def __init__(self, variables: Mapping[str, str]) -> None:
        key, self._list = (variables[name] for name in self.NEEDS)
        self._centre = key.rpartition("-")[2]
        if not re.fullmatch(r"[a-z]+\d+", self._centre):
            raise MastheadError("A Mailchimp key ends with its data centre, as in -us21. Paste the whole key.")
        url = variables.get("MAILCHIMP_BASE_URL") or f"https://{self._centre}.api.mailchimp.com/3.0"
        self._api = Api(self.NAME, url, key)
        self._api.headers = {"Authorization": "Basic " + base64.b64encode(f"masthead:{key}".encode()).decode()}

    def check(self) -> None:
        self._sender()

    def find(self, issue: str) -> str | None:
        seen, newest_first = 0, {"sort_field": "create_time", "sort_dir": "DESC", "count": 100}
        while True:
            page = self._api.call("GET", "campaigns", _Page, params=newest_first | {"offset": seen})
            for campaign in page.campaigns:
                if campaign.settings.title == issue:
                    return campaign.id
            seen += len(page.campaigns)
            if not page.campaigns or seen >= page.total_items:
                return None

    def read(self, draft: str) -> RemoteDraft | None:
        if (campaign := self._api.get_if_there(f"campaigns/{draft}", _Campaign)) is None:
            return None
        return self._draft(campaign, self._api.call("GET", f"campaigns/{draft}/content", _Content))

    def create(self, letter: Letter) -> RemoteDraft:
        sender = self._sender()
        settings = {"title": letter.issue, "from_name": sender.from_name, "reply_to": sender.from_email}
        fields = {"type": "regular", "recipients": {"list_id": self._list}, "settings": settings | _lines(letter)}
        return self._fill(self._api.call("POST", "campaigns", _Campaign, json=fields), letter)

    def update(self, draft: str, letter: Letter) -> RemoteDraft:
        """Mailchimp wants the sender again, which stays as the curator has it."""
        settings = self._api.call("GET", f"campaigns/{draft}", _Campaign).settings.model_dump() | _lines(letter)
        return self._fill(self._api.call("PATCH", f"campaigns/{draft}", _Campaign, json={"settings": settings}), letter)

    def fingerprints(self, letter: Letter) -> Fingerprints:
        return fingerprints(**_lines(letter), html=letter.page)

    def _sender(self) -> _Sender:
        if (audience := self._api.get_if_there(f"lists/{self._list}", _Audience)) is None:
            raise MastheadError(f"Mailchimp has no audience {self._list}. Copy the Audience ID from its settings.")
        return audience.campaign_defaults

    def _fill(self, campaign: _Campaign, letter: Letter) -> RemoteDraft:
        path = f"campaigns/{campaign.id}/content"
        self._api.call("PUT", path, _Content, json={"html": letter.page})
        return self._draft(campaign, self._api.call("GET", path, _Content))  # as it will be read next time

    def _draft(self, campaign: _Campaign, content: _Content) -> RemoteDraft:
        parts = fingerprints(subject_line=campaign.settings.subject_line, preview_text=campaign.settings.preview_text)
        if content.html:  # a campaign whose content never arrived holds no edit
            parts |= fingerprints(html=content.html)
        url = f"https://{self._centre}.admin.mailchimp.com/campaigns/show/?id={campaign.web_id}"
        return RemoteDraft(campaign.id, DRAFT if campaign.status == "save" else campaign.status, parts, url)


def _lines(letter: Letter) -> dict[str, str]:
    return {"subject_line": letter.subject[:_LINE_LIMIT], "preview_text": letter.preview[:_LINE_LIMIT]}
