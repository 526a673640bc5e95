"""Work that takes too long for a page to wait on. There is one job at a time, and any page can show how it is going."""

import datetime as dt
from typing import Literal, assert_never

from masthead.domain.curation.revisions import Changes
from masthead.domain.values import Value


class Task(Value):
    kind: Literal["fetch", "week", "finish", "revise", "approve"]
    run: str = ""  # the one to finish, revise or approve
    changes: Changes | None = None
    fresh: bool = False  # start the week over
    catch_up: bool = False  # take in the days that were missed

    @property
    def doing(self) -> str:
        match self.kind:
            case "fetch":
                return "Fetching the feeds"
            case "week" | "finish":
                return "Making the draft"
            case "revise":
                return "Making the revision"
            case "approve":
                return "Checking and approving"
            case _:
                assert_never(self.kind)


class Progress(Value):
    doing: str
    done: int = 0
    total: int = 0


class Outcome(Value):
    text: str
    failed: bool = False
    details: tuple[str, ...] = ()


class Job(Value):
    id: str
    task: Task
    at: dt.datetime  # when it began or, once it has an outcome, ended
    progress: Progress | None = None
    outcome: Outcome | None = None

    def showing(self, progress: Progress) -> "Job":
        return Job(id=self.id, task=self.task, at=self.at, progress=progress)

    def ended(self, outcome: Outcome, now: dt.datetime) -> "Job":
        return Job(id=self.id, task=self.task, at=now, outcome=outcome)
