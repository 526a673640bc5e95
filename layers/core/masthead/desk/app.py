"""The Flask app: its guards, its pages, and what its templates may use."""

import datetime as dt
from collections.abc import Callable
from pathlib import Path

from flask import Flask, g, jsonify, render_template
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from masthead.desk import guards, jobs
from masthead.desk.answers import wants_json
from masthead.desk.desk import Desk, this_desk
from masthead.desk.pages import adding, archive, feeds, health, issue, marks, revising, today, week
from masthead.domain.articles.addresses import is_web, site
from masthead.domain.desk.comparing import doubled
from masthead.domain.errors import MastheadError, Outage
from masthead.domain.values import counted, fingerprint

STATIC = Path(__file__).with_name("static")
UPLOAD_LIMIT = 20_000_000  # bytes; on a stack, Lambda refuses about a fifth of this


def create_app(open_desk: Callable[[], Desk]) -> Flask:
    """`open_desk` is called for each request."""
    app = Flask(__name__)
    app.config.update(
        MAX_CONTENT_LENGTH=UPLOAD_LIMIT,
        MAX_FORM_MEMORY_SIZE=UPLOAD_LIMIT,
        SEND_FILE_MAX_AGE_DEFAULT=dt.timedelta(days=365),  # their addresses change with their content
    )
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(counted=counted, day=_day, site=site, doubled=doubled)
    app.jinja_env.tests.update(web=is_web)
    app.jinja_env.globals.update(
        desk=this_desk,
        csrf_token=guards.csrf_token,
        version=fingerprint(*(path.read_text(encoding="utf-8") for path in sorted(STATIC.iterdir())), length=8),
    )

    app.before_request(lambda: setattr(g, "desk", open_desk()))
    app.before_request(guards.admit)
    app.after_request(guards.protect)
    app.register_error_handler(MastheadError, lambda error: _refusal(str(error), 400))
    app.register_error_handler(Outage, lambda error: _refusal(str(error), 503))
    app.register_error_handler(HTTPException, _http_refusal)
    for part in (today, marks, adding, week, issue, revising, archive, feeds, health, jobs, guards):
        app.register_blueprint(part.pages)
    return app


def _http_refusal(error: HTTPException) -> ResponseReturnValue:
    if isinstance(error, RequestEntityTooLarge):
        return _refusal(f"That is over {UPLOAD_LIMIT // 1_000_000} MB. Add the part that matters.", 413)
    return _refusal(error.description or error.name, error.code or 500)


def _refusal(message: str, status: int) -> ResponseReturnValue:
    if wants_json():
        return jsonify(error=message), status
    return render_template("refusal.html", message=message, status=status), status


def _day(when: dt.date) -> str:
    """'Sat 19 Dec', with the year if it is another."""
    desk = this_desk()
    day = desk.local(when) if isinstance(when, dt.datetime) else when
    return f"{day:%a} {day.day} {day:%b}" if day.year == desk.present.year else f"{day.day} {day:%b %Y}"
