"""Issue: the text beside its e-mail, saved as it is typed, and the ways to take it away."""

from contextlib import suppress

from flask import Blueprint, abort, jsonify, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from masthead import render
from masthead.desk.answers import field, stay
from masthead.desk.desk import this_desk
from masthead.domain.curation.paragraphs import bare, prose, unwrapped
from masthead.domain.errors import MastheadError
from masthead.domain.record.record import Record
from masthead.domain.runs.run import RunState
from masthead.render.issue.letter import paste_body
from masthead.steps.curation.issues import current_revision, newest_issue
from masthead.steps.curation.reports import conflict_notes
from masthead.steps.curation.working_text import WorkingText, save_text, working_text
from masthead.steps.desk import issues

pages = Blueprint("issue", __name__)

# An e-mail has inline styles and no script. The record names its one script by hash, in a policy of its own.
_EMAIL_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src https: data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)
_RECORD_POLICY = "connect-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"


def known(run_id: str) -> RunState:
    return this_desk().context.runs.states.get(run_id[:200]) or abort(404, "There is no such issue.")


def current_record(run_id: str) -> Record:
    context = this_desk().context
    return context.runs.open(current_revision(context, known(run_id).id).id).record()


def working(run_id: str) -> WorkingText:
    return working_text(this_desk().context, known(run_id).id)


@pages.get("/issue")
def newest() -> Response | str:
    state = newest_issue(this_desk().context)
    return redirect(url_for(".editor", run_id=state.first_run)) if state else render_template("no_issue.html")


@pages.get("/issues/<run_id>")
def editor(run_id: str) -> str:
    text, record = working(run_id), current_record(run_id)
    warnings = [found for found in record.review.findings if not found.applied]
    return render_template("issue.html", working=text, warnings=warnings, conflicts=conflict_notes(text.conflicts))


@pages.post("/issues/<run_id>/text")
def save(run_id: str) -> Response:
    """The text comes back only if it is not what was sent, as when another tab or the working file has changed."""
    desk, state, base, typed = this_desk(), known(run_id), field("base"), field("text")
    notes = desk.host.gather(desk.context, state.id)
    saved = working(run_id) if typed == base else save_text(desk.context, state.id, base, typed)
    if "leaving" in request.form:  # perhaps for a text editor
        with suppress(MastheadError):  # the notes tell of it
            desk.host.write(desk.context, state.id)
    flagged = {conflict.ours for conflict in saved.unsettled}  # in a part that stays until they are settled
    return jsonify(
        text=None if bare(saved.text) == bare(unwrapped(typed, base)) else saved.text,
        notes=[*notes, *conflict_notes(kept for kept in saved.conflicts if kept not in flagged)],
        parts=[render_template(f"parts/{part}.html", working=saved) for part in ("standing", "approve", "doubled")],
    )


@pages.post("/issues/<run_id>/receipt")
def receipt(run_id: str) -> Response:
    found = issues.receipt(current_record(run_id), field("paragraph"), field("before"))
    return stay([render_template("parts/receipt.html", receipt=found)])


@pages.get("/issues/<run_id>/issue.html")
def email(run_id: str) -> Response:
    response = make_response(render.email_html(current_record(run_id), working(run_id).text))
    response.headers["Content-Security-Policy"] = _EMAIL_POLICY
    return response


@pages.get("/issues/<run_id>/issue.md")
def markdown(run_id: str) -> Response:
    return Response(working(run_id).text, mimetype="text/markdown", headers={"Content-Disposition": "attachment"})


@pages.get("/issues/<run_id>/paste")
def paste(run_id: str) -> Response:
    text = working(run_id).text
    return jsonify(html=paste_body(text), text="\n\n".join(map(prose, bare(text))))


@pages.get("/issues/<run_id>/record.html")
def record(run_id: str) -> Response:
    response = make_response(render.record_html(current_record(run_id)))
    response.headers["Content-Security-Policy"] = _RECORD_POLICY
    return response
