"""Who gets in. A link is exchanged for a session; both are random tokens that expire and can be revoked."""

import datetime as dt
import secrets

from masthead.domain.values import fingerprint
from masthead.steps.context import Context
from masthead.store.desk import DeskStore, Grant
from masthead.store.repository import Repository

LINK_LIFE = dt.timedelta(minutes=15)
SESSION_LIFE = dt.timedelta(days=30)


def link(context: Context, address: str, life: dt.timedelta = LINK_LIFE) -> str:
    """A link that signs in whoever opens it. It works more than once, because chat apps open links to preview them."""
    return f"{address}/?token={_grant(context, DeskStore(context.table).links, address, life)}"


def open_session(context: Context, address: str, link_token: str) -> str | None:
    """A new session's token, if the link is good."""
    store = DeskStore(context.table)
    if not _holds(context, store.links, address, link_token):
        return None
    for grants in (store.links, store.sessions):
        for key in [key for key, grant in grants.items() if grant.expires <= context.now()]:
            grants.delete(key)
    return _grant(context, store.sessions, address, SESSION_LIFE)


def is_signed_in(context: Context, address: str, session_token: str) -> bool:
    return _holds(context, DeskStore(context.table).sessions, address, session_token)


def sign_out_everywhere(context: Context) -> None:
    store = DeskStore(context.table)
    for grants in (store.links, store.sessions):
        for key in dict(grants.items()):
            grants.delete(key)


def _grant(context: Context, grants: Repository[Grant], address: str, life: dt.timedelta) -> str:
    token = secrets.token_hex(24)
    grants.put(Grant(address=address, expires=context.now() + life), _key(token))
    return token


def _holds(context: Context, grants: Repository[Grant], address: str, token: str) -> bool:
    grant = grants.get(_key(token))
    return grant is not None and grant.address == address and grant.expires > context.now()


def _key(token: str) -> str:
    return fingerprint(token, length=64)
