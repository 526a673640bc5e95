"""Taking a frozen run to its end, here or on a stack, and writing what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from masthead import render
from masthead.adapters.files import read_text
from masthead.cli.terminal import notice, progress_bars, say
from masthead.cli.workplace import Workplace
from masthead.domain.edits import blocks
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


def unrevised_edit(place: Workplace, run_id: str, out: Path | None) -> Path | None:
    """The run's issue.md, in `out` or its own folder, if the curator has changed it and not yet revised with it."""
    own = _folder_of(place, run_id)
    copies = [folder / "issue.md" for folder in (out, own) if folder and (folder == own or _holds(folder, run_id))]
    if not (copies := [path for path in copies if path.exists()]):
        return None
    published = blocks(render.issue_markdown(place.room.runs.dossier(run_id).record()))
    return next((path for path in copies if blocks(read_text(path)) != published), None)


def write_files(place: Workplace, record: Record, out: Path | None) -> Path:
    """Each run has a folder of its own by default. A file that the curator has changed is kept beside the new one."""
    folder = out or _folder_of(place, record.run.id)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in render.files(record).items():
        path = folder / name
        if path.suffix == ".md" and path.exists() and path.read_bytes() != content.encode():
            names = (path.with_suffix(f".{number}.md") for number in range(1, 10_000))
            kept = path.rename(next(name for name in names if not name.exists()))
            notice(f"The {name} that was there differs, so it is kept as {kept}.")
        path.write_bytes(content.encode())
    return folder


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


def _folder_of(place: Workplace, run_id: str) -> Path:
    return place.settings.home / "issues" / run_id


def _holds(folder: Path, run_id: str) -> bool:
    """Another run's issue.md differs from this one's without anyone's having edited it."""
    record = folder / "record.json"
    return record.exists() and f'"run": "{run_id}"'.encode() in record.read_bytes()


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
