"""What every request must pass, and what every response carries."""

import hmac
from urllib.parse import urlsplit

from flask import Blueprint, abort, redirect, request
from werkzeug import Response

from masthead.desk.answers import go
from masthead.desk.desk import this_desk
from masthead.domain.values import fingerprint
from masthead.steps.desk import sign_in

pages = Blueprint("guards", __name__)
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; frame-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def admit() -> Response | None:
    desk = this_desk()
    if request.host != urlsplit(desk.address).netloc:  # a name that another site has pointed at this machine
        abort(421, f"The desk answers only at {desk.address}.")
    if request.endpoint == "static":
        return None
    signed_in = sign_in.is_signed_in(desk.context, desk.address, _session())
    if request.method == "GET" and "token" in request.args:
        return redirect("/") if signed_in else _sign_in(request.args["token"])
    if not signed_in:
        abort(401, "You are not signed in.")
    if request.method not in ("GET", "HEAD"):
        _refuse_other_sites()
    return None


def protect(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def csrf_token() -> str:
    return fingerprint("csrf", _session())


@pages.post("/sign-out")
def sign_out() -> Response:
    sign_in.sign_out_everywhere(this_desk().context)
    return go("/")


def _sign_in(link_token: str) -> Response:
    desk = this_desk()
    if (session := sign_in.open_session(desk.context, desk.address, link_token)) is None:
        abort(401, "That link has expired, or was revoked.")
    response = redirect("/")
    secure = desk.address.startswith("https:")
    # Lax, so that the bookmarklet and a link in Slack arrive signed in.
    response.set_cookie(_cookie(), session, sign_in.SESSION_LIFE, secure=secure, httponly=True, samesite="Lax")
    return response


def _refuse_other_sites() -> None:
    address = this_desk().address
    if request.headers.get("Origin", address) != address:
        abort(403, "That request came from another site, so nothing was changed.")
    if not hmac.compare_digest(request.form.get("csrf", "").encode(), csrf_token().encode()):
        abort(403, "This page is from an earlier sign-in. Copy anything that you have typed, and reload it.")


def _session() -> str:
    return request.cookies.get(_cookie(), "")


def _cookie() -> str:
    """A browser shares a machine's cookies among its ports, and two desks may be open."""
    port = urlsplit(this_desk().address).port
    return f"desk-{port}" if port else "__Host-desk"
