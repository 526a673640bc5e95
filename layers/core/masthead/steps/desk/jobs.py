"""Keeping the record of the desk's one job: its beginning, its progress and its end."""

import datetime as dt
import math
import secrets
import time
from collections.abc import Callable
from dataclasses import replace

from masthead.domain.desk.jobs import Job, Outcome, Progress, Task
from masthead.domain.errors import MastheadError
from masthead.steps.context import Context
from masthead.steps.llm.asking import Pending
from masthead.store.desk import DeskStore

NEWS_LIFE = dt.timedelta(minutes=5)  # for which plain success is shown; other news stays until it is dismissed
_REPORT_EVERY = 1  # seconds
_KEPT = "What was done is kept, so try again to go on."


def current_job(context: Context, is_alive: Callable[[Job], bool]) -> Job | None:
    """The job that is under way, or the last one while its outcome is still news."""
    jobs = DeskStore(context.table).job
    job = jobs.get()
    if job and not job.outcome and not is_alive(job):
        job = jobs.get()  # it may have ended just now
        if job and not job.outcome:
            return job.ended(Outcome(text=f"The last piece of work was cut short. {_KEPT}", failed=True), job.at)
    if job and job.outcome and not (job.outcome.failed or job.outcome.details) and context.now() - job.at > NEWS_LIFE:
        return None
    return job


def begin(context: Context, task: Task, is_alive: Callable[[Job], bool]) -> Job:
    def unless_busy(last: Job | None) -> Job:
        refuse_if_busy(last, is_alive)
        return Job(id=secrets.token_hex(8), task=task, at=context.now())

    return DeskStore(context.table).job.update(unless_busy)


def refuse_if_busy(job: Job | None, is_alive: Callable[[Job], bool]) -> None:
    if job and not job.outcome and is_alive(job):
        raise MastheadError("The desk is still at work on something else. Try again when that has finished.")


def awaits(context: Context, job: Job) -> bool:
    return DeskStore(context.table).job.get() == job


def carry_out(context: Context, job: Job, work: Callable[[Context], Outcome]) -> Outcome:
    """`work` is given a context whose progress the pages can see."""
    reported_at = -math.inf

    def report(doing: str, done: int, total: int) -> None:
        nonlocal reported_at
        if done == total or time.monotonic() - reported_at > _REPORT_EVERY:
            reported_at = time.monotonic()
            progress = Progress(doing=doing, done=done, total=total)
            DeskStore(context.table).job.put(job.showing(progress) if done < total else job)

    outcome = Outcome(text="That crashed, which is a bug in Masthead. Its log has the cause.", failed=True)
    try:
        outcome = work(replace(context, progress=report))
    except MastheadError as error:
        outcome = Outcome(text=str(error), failed=True)
    except Pending:
        outcome = Outcome(text=f"Time ran short. {_KEPT}", failed=True)
    finally:
        end(context, job, outcome)
    return outcome


def end(context: Context, job: Job, outcome: Outcome) -> None:
    DeskStore(context.table).job.put(job.ended(outcome, context.now()))


def dismiss(context: Context, is_alive: Callable[[Job], bool]) -> None:
    if (job := current_job(context, is_alive)) and job.outcome:
        DeskStore(context.table).job.delete()
