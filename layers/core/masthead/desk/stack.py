"""The desk in the stack: behind API Gateway, with slow work in a function of its own."""

import datetime as dt
import gzip
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from apig_wsgi import make_lambda_handler
from flask import Flask, request
from werkzeug import Response

from masthead.adapters.aws.worker import LambdaWorker
from masthead.desk.app import create_app
from masthead.desk.desk import Desk
from masthead.domain.desk.jobs import Job
from masthead.domain.errors import MastheadError
from masthead.domain.runs.run import RunState
from masthead.ports import Executions
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.steps.desk import jobs
from masthead.steps.runs import attempts
from masthead.wiring.executions import executions

LONGEST_JOB = dt.timedelta(minutes=16)  # a Lambda's limit, and its wait in the queue
TO_END = 60  # seconds that the worker keeps for what follows a run
POLL_SECONDS = 2


@dataclass
class Stack:
    settings: Settings
    now: dt.datetime
    has_files: bool = False

    def send(self, desk: Desk, job: Job) -> None:
        if not self.settings.desk_worker:
            raise MastheadError("The desk's worker function is not set. Set MASTHEAD_DESK_WORKER.")
        LambdaWorker(self.settings.desk_worker).send(job)

    def is_alive(self, job: Job) -> bool:
        return self.now - job.at < LONGEST_JOB

    def is_running(self, state: RunState) -> bool:
        return state.status == "running" and attempts.at_work(state, self._executions()) is not None

    def finish(self, context: Context, run_id: str) -> None:
        """The execution goes on by itself if it outlasts the worker."""
        machine = self._executions()
        if context.runs.state(run_id).status != "finished":
            arn = attempts.start(context, machine, run_id)
            while attempts.goes_on(machine.describe(arn)) and context.seconds_left() > TO_END:
                time.sleep(POLL_SECONDS)

    def gather(self, context: Context, run_id: str) -> list[str]:
        return []

    def write(self, context: Context, run_id: str) -> None:
        """A stack keeps no files."""

    def _executions(self) -> Executions:
        if not self.settings.state_machine:
            raise MastheadError("No state machine is set to make issues. Set MASTHEAD_STATE_MACHINE.")
        return executions(self.settings.state_machine)


def respond(context: Context, settings: Settings, event: Mapping[str, Any]) -> dict[str, Any]:
    """The desk's address is the one that API Gateway reports, which a visitor cannot choose."""
    desk = Desk(settings, context, f"https://{event['requestContext']['domainName']}", Stack(settings, context.now()))
    return dict(make_lambda_handler(_app())(dict(event), desk))


def carry_out(context: Context, settings: Settings, event: Mapping[str, Any]) -> str:
    from masthead.desk import tasks

    job = Job.model_validate(event)
    if not jobs.awaits(context, job):  # Lambda may deliver an event twice
        return "That is done, or was given up."
    return tasks.carry_out(Desk(settings, context, "", Stack(settings, context.now())), job).text


@cache
def _app() -> Flask:
    """Made once, so that its templates are compiled once. A request's desk comes in place of Lambda's context."""
    app = create_app(lambda: request.environ["apig_wsgi.context"])
    app.after_request(_packed)
    return app


def _packed(response: Response) -> Response:
    """A long week's record would otherwise be over Lambda's limit on a reply."""
    if request.endpoint == "issue.record" and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), 5))
        response.content_encoding = "gzip"
    return response
