"""Issue: changing its pieces, comparing its revisions, and deciding on it."""

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from masthead.desk import jobs
from masthead.desk.answers import field, go
from masthead.desk.desk import this_desk
from masthead.desk.pages.issue import current_record, known, working
from masthead.domain.curation.revisions import Changes
from masthead.domain.desk.comparing import changes
from masthead.domain.desk.jobs import Task
from masthead.domain.record.record import Record
from masthead.steps.curation.decide import decide
from masthead.steps.curation.issues import current_revision, finished_issue, issue_of
from masthead.steps.curation.working_text import text_of

pages = Blueprint("revising", __name__)


@pages.get("/issues/<run_id>/pieces")
def pieces(run_id: str) -> str:
    record = current_record(run_id)
    waiting = [source for source in record.sources.values() if source.id not in record.plan.articles]
    waiting.sort(key=lambda source: (source.publisher, source.title))
    return render_template(
        "pieces.html",
        working=working(run_id),
        record=record,
        titles={section.key: section.title for section in record.run.panel.layout},
        headlines={section.articles: section.headline for section in record.draft.sections if section.is_story},
        shortlisted=[source for source in waiting if source.id in record.shortlist.articles],
        others=[source for source in waiting if source.id not in record.shortlist.articles],
    )


@pages.post("/issues/<run_id>/revise")
def revise(run_id: str) -> Response:
    record = current_record(run_id)
    if record.run.id != run_id:
        abort(409, "There is a newer revision than this page shows. Reload it.")
    asked = _changes(record)
    if asked == Changes() and not working(run_id).unrevised:
        abort(400, "Nothing is changed yet. Move, swap or drop a piece first.")
    jobs.start(Task(kind="revise", run=run_id, changes=asked))
    return go(url_for("issue.editor", run_id=record.state.first_run))


@pages.get("/issues/<run_id>/revisions")
def revisions(run_id: str) -> str:
    context, text = this_desk().context, working(run_id)
    finished = [state for state in issue_of(context, text.revision).revisions if state.status == "finished"]
    usual = text.revision.id if text.unrevised else context.runs.open(text.revision.id).run.parent
    earlier = finished_issue(known(request.args.get("since") or usual or text.revision.id))
    found = changes(text_of(context, earlier.id), text.text)
    return render_template("revisions.html", working=text, revisions=finished[::-1], since=earlier, changes=found)


@pages.post("/issues/<run_id>/approve")
def approve(run_id: str) -> Response:
    """The current revision, whose text the editor shows, unless another is named."""
    state = finished_issue(known(field("revision") or current_revision(this_desk().context, known(run_id).id).id))
    jobs.start(Task(kind="approve", run=state.id))
    return go(url_for("issue.editor", run_id=state.first_run))


@pages.post("/issues/<run_id>/reject")
def reject(run_id: str) -> Response:
    context = this_desk().context
    jobs.refuse_if_busy()
    state = decide(context, current_revision(context, known(run_id).id).id, "rejected", context.now())
    return go(url_for("issue.editor", run_id=state.first_run), "Rejected. It uses up no stories.")


def _changes(record: Record) -> Changes:
    """The form has each piece's number, in its new order, and for each story "drop" or the one to take its place."""
    url = {source.id: source.url for source in record.sources.values()}
    fates = {story: field(f"story-{story}") or story for story in record.plan.articles}
    staying = [fate for fate in fates.values() if fate in url]
    if len(set(staying)) < len(staying):
        abort(400, "One story is chosen for two places. Choose another for one of them.")
    numbers, pieces = request.form.getlist("piece", type=int), dict(enumerate(record.plan.pieces))
    moved = [pieces[number] for number in numbers if number in pieces] if numbers != sorted(numbers) else []
    left = ([url[fates[story]] for story in piece.articles if fates[story] in url] for piece in moved)
    return Changes(
        drop=tuple(url[story] for story, fate in fates.items() if fate == "drop"),
        swap=tuple((url[story], url[fate]) for story, fate in fates.items() if fate != story and fate in url),
        order=tuple(stories[0] for stories in left if stories),
        thesis=field("thesis").strip() or None,
        instruction=field("instruction").strip() or None,
        late_marks="marks" in request.form,
    )
