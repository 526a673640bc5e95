"""Taking a frozen run to its end, here or on a stack, and saying what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from masthead.cli.terminal import notice, progress_bars, say
from masthead.cli.workplace import Workplace
from masthead.domain.record import Record
from masthead.domain.values import counted
from masthead.ports import Executions
from masthead.steps import attempts
from masthead.steps.newsroom import Newsroom


@contextmanager
def one_at_a_time(place: Workplace) -> Iterator[None]:
    """A second command waits here, then finds the work done. The system frees the lock if its holder dies."""
    from filelock import FileLock, Timeout

    place.settings.home.mkdir(parents=True, exist_ok=True)
    lock = FileLock(place.settings.home / "run.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        notice("Another masthead command is at work on this data; waiting for it.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def finish(place: Workplace, run_id: str) -> Record:
    """Start, resume or join the run's execution, and follow it to the end. A finished run needs none."""
    if place.room.runs.state(run_id).status != "finished":
        with progress_bars() as show, _executions(place, replace(place.room, progress=show)) as executions:
            arn = attempts.start(place.room, executions, run_id)
            attempts.follow(executions, arn, notice, pause=2 if place.settings.state_machine else 0.25)
    return place.room.runs.dossier(run_id).record()


def summarise(record: Record, folder: Path) -> None:
    draft, panel = record.draft, record.run.panel
    label = "Your view" if record.run.view else "Thesis" if record.run.kind == "week" else "Conclusion"
    say(f"{label}: {draft.thesis}" if draft.thesis else f"No conclusion. {draft.no_conclusion}")
    if record.picks.picks:
        say("\nPicks")
    for place, pick in enumerate(record.picks.picks, 1):
        source = record.sources[pick.article]
        say(f"  {place}. {source.title} ({source.publisher})")
    if record.challenge.contests:
        say("\nDisputes")
    for contest in record.challenge.contests:
        assigned = " (assigned)" if contest.dispute.origin == "assigned" else ""
        say(f"  {contest.outcome}{assigned}: {contest.dispute.proposition}")
    if absent := dict.fromkeys(panel.member(absence.member).name for absence in record.absences):
        say(f"\nAbsent for {counted(len(record.absences), 'verdict')}: {', '.join(absent)}")
    if record.run.cast.provisional:
        say("\nCost: $0.00. No language model took part.")
    else:
        say(f"\nCost: {record.usage.cost} for {counted(record.usage.calls, 'call')}.")
    say(f"Files: {folder}")


@contextmanager
def _executions(place: Workplace, room: Newsroom) -> Iterator[Executions]:
    if place.settings.state_machine:
        from masthead.wiring.executions import executions

        yield executions(place.settings.state_machine)
    else:
        from masthead.lambdas import Invocation
        from masthead.local.runtime import local_executions

        with local_executions(Invocation(place.settings, room)) as local:
            yield local
