"""Starting slow work, and the strip on every page that shows how it is going."""

from flask import Blueprint, g, render_template, request
from werkzeug import Response

from masthead.desk.answers import stay
from masthead.desk.desk import Desk, this_desk
from masthead.domain.desk.jobs import Job, Outcome, Task
from masthead.domain.errors import MastheadError
from masthead.steps.desk import jobs

pages = Blueprint("jobs", __name__)


def current() -> Job | None:
    desk = this_desk()
    return jobs.current_job(desk.context, desk.host.is_alive)


def refuse_if_busy() -> None:
    jobs.refuse_if_busy(current(), this_desk().host.is_alive)


def start(task: Task) -> None:
    begin(this_desk(), task)


def begin(desk: Desk, task: Task) -> None:
    job = jobs.begin(desk.context, task, desk.host.is_alive)
    try:
        desk.host.send(desk, job)
    except MastheadError as error:
        jobs.end(desk.context, job, Outcome(text=str(error), failed=True))
        raise


@pages.before_app_request
def _note_the_job() -> None:
    """Before a page reads anything else, or it could tell of a job's end and not show what the job made."""
    if request.method != "POST" and request.endpoint != "static":
        g.job = current()


@pages.get("/job")
def strip() -> Response:
    return stay([render_template("parts/job.html")])


@pages.post("/job/dismiss")
def dismiss() -> Response:
    desk = this_desk()
    jobs.dismiss(desk.context, desk.host.is_alive)
    g.job = current()
    return strip()
