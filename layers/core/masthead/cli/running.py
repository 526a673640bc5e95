"""Taking a frozen run to its end, here or on a stack, and saying what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from masthead import render
from masthead.cli.terminal import notice, progress_bars, say
from masthead.cli.workspace import Workspace
from masthead.domain.record.record import Record
from masthead.domain.values import counted
from masthead.ports import Executions
from masthead.render.wording import wording
from masthead.steps.context import Context
from masthead.steps.runs import attempts


@contextmanager
def one_at_a_time(workspace: Workspace) -> Iterator[None]:
    """A second command waits here, then finds the work done. The system frees the lock if its holder dies."""
    from filelock import FileLock, Timeout

    workspace.settings.home.mkdir(parents=True, exist_ok=True)
    lock = FileLock(workspace.settings.home / "run.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        notice("Another masthead command is at work on this data; waiting for it.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def finish(workspace: Workspace, run_id: str) -> Record:
    """Start, resume or join the run's execution, and follow it to the end. A finished run needs none."""
    if workspace.context.runs.state(run_id).status != "finished":
        with progress_bars() as show, _executions(workspace, replace(workspace.context, progress=show)) as executions:
            arn = attempts.start(workspace.context, executions, run_id)
            attempts.follow(executions, arn, notice, pause=2 if workspace.settings.state_machine else 0.25)
    return workspace.context.runs.open(run_id).record()


def write_files(workspace: Workspace, run_id: str, out: Path | None) -> Path:
    files = workspace.files()
    folder = files.write(run_id, out)
    for note in files.notes:
        notice(note)
    return folder


def summarise(record: Record, folder: Path) -> None:
    draft = record.draft
    say(_stance(record))
    if pieces := [section for section in draft.sections if section.is_story]:
        say("\nPieces")
    for number, piece in enumerate(pieces, 1):
        sources = [record.sources[article] for article in piece.articles]
        publishers = ", ".join(dict.fromkeys(source.publisher for source in sources))
        say(f"  {number}. {piece.headline or sources[0].title} ({publishers})")
    if left_out := record.marked_and_left_out:
        say("\nMarked up, and left out")
    for source, reason in left_out:
        say(f"  {source.title} ({source.publisher}). {reason}")
    if record.challenge.contests:
        say("\nDisputes")
    for contest in record.challenge.contests:
        assigned = " (assigned)" if contest.dispute.origin == "assigned" else ""
        say(f"  {contest.outcome}{assigned}: {contest.dispute.proposition}")
    account(record, folder)


def account(record: Record, folder: Path) -> None:
    """Who was absent, what it cost, and where the files are."""
    if absent := dict.fromkeys(record.run.panel.member(absence.member).name for absence in record.absences):
        say(f"\nAbsent for {counted(len(record.absences), 'verdict')}: {', '.join(absent)}")
    if record.run.models.provisional:
        say("\nCost: $0.00. No language model took part.")
    else:
        say(f"\nCost: {record.bill}.")
    say(f"Files: {folder}")


def _stance(record: Record) -> str:
    label = wording(record.run).conclusion
    if record.lacks_a_thesis:
        return f"No conclusion. {record.draft.no_conclusion}"
    return f"{label}: {record.draft.thesis}" if record.draft.thesis else f"Subject: {render.subject(record)}"


@contextmanager
def _executions(workspace: Workspace, context: Context) -> Iterator[Executions]:
    if workspace.settings.state_machine:
        from masthead.wiring.executions import executions

        yield executions(workspace.settings.state_machine)
    else:
        from masthead.lambdas import Invocation
        from masthead.local.runtime import local_executions

        with local_executions(Invocation(workspace.settings, context)) as local:
            yield local
