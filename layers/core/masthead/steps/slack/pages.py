"""A run's pages, for whoever holds a link that has not expired."""

import datetime as dt
import secrets

from masthead import render
from masthead.domain.values import fingerprint
from masthead.steps.context import Context
from masthead.store.slack import Channel, PageGrant

LINK_LIFE = dt.timedelta(days=14)
_RENDERINGS = {
    "issue.md": render.issue_markdown,
    "issue.html": render.issue_html,
    "paste.html": render.paste_html,
    "record.html": render.record_html,
    "record.json": render.record_json,
}


def grant(context: Context, run_id: str) -> str:
    """Gives a new token that opens one run's pages."""
    token = secrets.token_hex(24)
    Channel(context.table).grants.put(
        PageGrant(run=run_id, expires=context.now() + LINK_LIFE), fingerprint(token, length=64)
    )
    return token


def page(context: Context, token: str, name: str) -> str | None:
    granted = Channel(context.table).grants.get(fingerprint(token, length=64))
    if granted is None or granted.expires <= context.now() or name not in _RENDERINGS:
        return None
    return _RENDERINGS[name](context.runs.open(granted.run).record())
