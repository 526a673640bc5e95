"""Taking a frozen run to its end, here or on a stack, and saying what came of it."""

from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from masthead import render
from masthead.cli.terminal import notice, progress_bars, say
from masthead.cli.workspace import Workspace
from masthead.domain.record.record import Record
from masthead.domain.values import counted
from masthead.local import running
from masthead.render.wording import wording


def one_at_a_time(workspace: Workspace) -> AbstractContextManager[None]:
    return running.one_at_a_time(
        workspace.settings, waiting=lambda: notice("Another masthead command is at work on this data; waiting for it.")
    )


def finish(workspace: Workspace, run_id: str) -> Record:
    """A revision inherits most stages, so their lines would say nothing."""
    tell = notice if workspace.context.runs.state(run_id).revision == 1 else lambda line: None
    with progress_bars() as show:
        running.finish(replace(workspace.context, progress=show), workspace.settings, run_id, tell)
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
    parts = record.run.panel.issue
    if contests := record.challenge.contests if parts.thesis or parts.split else ():
        say("\nDisputes")
    for contest in contests:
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
