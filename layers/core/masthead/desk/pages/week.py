"""Week: the pool and its price, and the run as it goes."""

from typing import Any

from flask import Blueprint, g, render_template, request, url_for
from werkzeug import Response

from masthead.desk import jobs
from masthead.desk.answers import field, go, stay
from masthead.desk.desk import this_desk
from masthead.domain.desk.jobs import Task
from masthead.domain.llm.models import Usage
from masthead.domain.runs.pool import earlier_issues
from masthead.steps.desk.week import stages
from masthead.steps.ingest.classify import unclassified
from masthead.steps.ingest.subscriptions import subscribed
from masthead.steps.llm.estimate import estimate_pool
from masthead.steps.runs.freeze import left_out, run_to_resume, week_pool

pages = Blueprint("week", __name__)


@pages.get("/week")
def week() -> str:
    desk, run = this_desk(), _run()
    if run["working"] or (run["state"] and "again" not in request.args):
        return render_template("run.html", **run)
    issues = earlier_issues(desk.context.runs.states.values(), desk.panel.id, desk.present.date())
    pool = week_pool(desk.context, desk.panel, desk.present, issues)
    waiting = unclassified(desk.context, desk.panel, desk.models, desk.present)
    return render_template(
        "week.html",
        again=run["state"] is not None,
        has_feeds=bool(subscribed(desk.context)),
        sources=sorted(pool.sources, key=lambda source: (not source.mark.up, source.publisher, source.title)),
        waiting=waiting,
        left_out=left_out(pool),
        quote=estimate_pool(desk.context, desk.panel, desk.models, pool.sources, waiting)
        if pool.sources or waiting
        else None,
    )


@pages.get("/week/run")
def progress() -> Response:
    return stay([render_template("parts/run.html", **_run())])


@pages.post("/week/start")
def start() -> Response:
    jobs.start(Task(kind="week", fresh="fresh" in request.form))
    return go(url_for(".week"))


@pages.post("/week/resume")
def resume() -> Response:
    jobs.start(Task(kind="finish", run=this_desk().context.runs.state(field("run")[:200]).id))
    return go(url_for(".week"))


def _run() -> dict[str, Any]:
    desk, job = this_desk(), g.job
    state = run_to_resume(desk.context, desk.panel, desk.present.date(), dated=False)
    task = job.task if job and not job.outcome else None
    if job and task and task.fresh and state and state.made < job.at:
        state = None  # the run that takes its place is not frozen yet
    parts = stages(desk.context, state.id) if state else []
    return {
        "state": state,
        "stages": parts,
        "spent": sum((stage.usage for stage in parts), Usage()),
        "working": bool(task and task.kind != "fetch") or bool(state and desk.host.is_running(state)),
    }
