"""The desk on the curator's own machine: a server on loopback, with slow work in a thread."""

import datetime as dt
import logging
import socket
import threading
from dataclasses import dataclass, replace

from werkzeug.serving import BaseWSGIServer, make_server

from masthead.desk import tasks
from masthead.desk.app import create_app
from masthead.desk.desk import Desk
from masthead.domain.desk.jobs import Job
from masthead.domain.errors import MastheadError
from masthead.domain.runs.run import RunState
from masthead.local import running
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.wiring.issue_files import IssueFiles

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642  # the same each time, so that a bookmark and an open tab outlast a restart

_files = threading.Lock()  # requests and the job share an issue's files


@dataclass
class Laptop:
    settings: Settings
    started: dt.datetime
    has_files: bool = True

    def send(self, desk: Desk, job: Job) -> None:
        def work() -> None:
            with running.one_at_a_time(self.settings):
                tasks.carry_out(desk, job)

        threading.Thread(target=work, daemon=True).start()

    def is_alive(self, job: Job) -> bool:
        """A job ends with an outcome unless its desk is stopped. An older one may be another desk's."""
        return job.at >= self.started or running.is_busy(self.settings)

    def is_running(self, state: RunState) -> bool:
        return state.status == "running" and running.is_busy(self.settings)

    def finish(self, context: Context, run_id: str) -> None:
        running.finish(context, self.settings, run_id)

    def gather(self, context: Context, run_id: str) -> list[str]:
        files = IssueFiles(context, self.settings.home)
        try:
            with _files:
                files.gather(run_id)
        except MastheadError as error:  # a fault in the file must not stop a tab from saving
            return [*files.notes, str(error)]
        return files.notes

    def write(self, context: Context, run_id: str) -> None:
        with _files:
            IssueFiles(context, self.settings.home).write(run_id)


def listen(port: int | None) -> socket.socket:
    """With no port named, the usual one or else any that is free."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        raise MastheadError(f"Port {port} is in use or not allowed. Give another with --port.") from error


def address_of(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}"


def server(desk: Desk, listener: socket.socket) -> BaseWSGIServer:
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # its log of requests would hold the sign-in link
    return make_server(LOOPBACK, 0, create_app(lambda: replace(desk)), threaded=True, fd=listener.fileno())
