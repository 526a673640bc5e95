"""A run's pages, for whoever holds a link that has not expired."""

import datetime as dt
import secrets

from masthead import render
from masthead.domain.values import digest
from masthead.steps.newsroom import Newsroom
from masthead.store.slack import Channel, PageGrant

LINK_LIFE = dt.timedelta(days=14)
_RENDERINGS = {
    "issue.md": render.issue_markdown,
    "issue.html": render.issue_html,
    "record.html": render.record_html,
    "record.json": render.record_json,
}


def grant(room: Newsroom, run_id: str) -> str:
    """Gives a new token that opens one run's pages."""
    token = secrets.token_hex(24)
    Channel(room.table).grants.put(PageGrant(run=run_id, expires=room.now() + LINK_LIFE), digest(token, length=64))
    return token


def page(room: Newsroom, token: str, name: str) -> str | None:
    granted = Channel(room.table).grants.get(digest(token, length=64))
    if granted is None or granted.expires <= room.now() or name not in _RENDERINGS:
        return None
    return _RENDERINGS[name](room.runs.dossier(granted.run).record())
