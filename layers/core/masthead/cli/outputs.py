"""A run's files on disk. Nothing that the curator has typed into one is overwritten or overlooked."""

import json
from itertools import count
from pathlib import Path

from masthead import render
from masthead.cli.terminal import notice
from masthead.cli.workspace import Workspace
from masthead.domain.curation.edits import blocks
from masthead.domain.errors import MastheadError
from masthead.domain.record.record import Record


def unrevised_edit(workspace: Workspace, run_id: str, out: Path | None) -> Path | None:
    """The run's issue.md, wherever it was written, if the curator has changed it and not yet revised with it."""
    pointer = _pointer(workspace, run_id)
    last_out = Path(pointer.read_text(encoding="utf-8")) if pointer.exists() else None
    folders = (folder for folder in (out, last_out, _own_folder(workspace, run_id)) if folder)
    copies = (folder / "issue.md" for folder in folders if _run_in(folder) == run_id)
    return next((path for path in copies if _is_edited(workspace, path)), None)


def make_folder(out: Path | None) -> None:
    """Before any money is spent."""
    try:
        if out:
            out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MastheadError(f"Cannot make the folder {out}: {error.strerror}. Give another with --out.") from error


def write_files(workspace: Workspace, record: Record, out: Path | None) -> Path:
    """Each run has a folder of its own by default. A file that the curator has changed is kept beside the new one."""
    folder = out or _own_folder(workspace, record.run.id)
    make_folder(folder)
    files = {folder / name: content.encode() for name, content in render.files(record).items()}
    for path, content in files.items():
        if path.suffix == ".md" and path.exists() and path.read_bytes() != content and _is_edited(workspace, path):
            names = (path.with_suffix(f".{number}.md") for number in count(1))
            kept = path.rename(next(name for name in names if not name.exists()))
            notice(f"Your {path.name} is kept as {kept}.")
    for path, content in files.items():
        path.write_bytes(content)
    if out:
        pointer = _pointer(workspace, record.run.id)
        pointer.parent.mkdir(parents=True, exist_ok=True)
        pointer.write_text(str(out.resolve()), encoding="utf-8")
    return folder


def _own_folder(workspace: Workspace, run_id: str) -> Path:
    return workspace.settings.home / "issues" / run_id


def _pointer(workspace: Workspace, run_id: str) -> Path:
    """Holds the --out that the run was last written to."""
    return workspace.settings.home / "issues" / f"{run_id}.out"


def _run_in(folder: Path) -> str | None:
    try:
        return str(json.loads((folder / "record.json").read_bytes())["run"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _is_edited(workspace: Workspace, path: Path) -> bool:
    """Whether a Markdown file is anything but what the run beside it wrote."""
    if not path.exists():
        return False
    state = workspace.context.runs.states.get(_run_in(path.parent) or "")
    if state is None or state.status != "finished":
        return True
    written = render.markdown_file(workspace.context.runs.open(state.id).record()).get(path.name, "")
    return blocks(path.read_text(encoding="utf-8-sig", errors="replace")) != blocks(written)
