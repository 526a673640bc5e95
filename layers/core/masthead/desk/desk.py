"""What the pages work on, and the little that differs between a laptop and the stack."""

import datetime as dt
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from flask import g

from masthead import wiring
from masthead.domain.desk.jobs import Job
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.run import RunState
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.steps.ingest.ingest import ReadOptions


class Host(Protocol):
    """Where the desk runs."""

    has_files: bool  # whether the curator may name a file on this machine

    def send(self, desk: "Desk", job: Job) -> None:
        """Have the job carried out, without waiting for it."""

    def is_alive(self, job: Job) -> bool: ...

    def is_running(self, state: RunState) -> bool:
        """Whether anything is working on the run, be it the desk, a command or a schedule."""

    def finish(self, context: Context, run_id: str) -> None:
        """Take a frozen run to its end."""

    def gather(self, context: Context, run_id: str) -> list[str]:
        """Take in what was typed in the issue's working file, if it has one. Gives what the curator should be told."""

    def write(self, context: Context, run_id: str) -> None:
        """Bring the issue's files, if it has any, up to date."""


@dataclass(frozen=True)
class Desk:
    """Each request has its own, so that a change to the panel's files shows at once."""

    settings: Settings
    context: Context
    address: str  # its scheme, host and port
    host: Host
    as_of: dt.datetime | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)
    sample: bool = False

    @cached_property
    def panel(self) -> Panel:
        return wiring.panel(self.settings)

    @cached_property
    def models(self) -> Models:
        return wiring.models(self.settings, self.panel)

    @cached_property
    def present(self) -> dt.datetime:
        return self.as_of or wiring.present(self.context, self.settings)

    def local(self, moment: dt.datetime) -> dt.datetime:
        return moment.astimezone(self.present.tzinfo)


def this_desk() -> Desk:
    """The desk of the request in hand."""
    desk: Desk = g.desk
    return desk
