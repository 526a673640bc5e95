"""A run's files on this machine. Nothing that the curator has typed into one is overwritten or overlooked.

A run and its revisions share one folder, and so one working file. For each file that it wrote or was given, Masthead
remembers the texts that an editor may have open, since an edit has a meaning only beside the text it was made to.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from pydantic import ValidationError

from masthead import render
from masthead.adapters.documents.files import read_text
from masthead.domain.curation.edits import EDIT_LIMIT, shared_with
from masthead.domain.curation.merge import starting_point
from masthead.domain.curation.paragraphs import bare, unwrapped
from masthead.domain.errors import MastheadError
from masthead.domain.runs.run import RunState
from masthead.domain.values import Value, fingerprint
from masthead.steps.context import Context
from masthead.steps.curation.issues import issue_of, revisions_of
from masthead.steps.curation.reports import conflict_notes
from masthead.steps.curation.working_text import has_saved_edits, save_text, text_of, working_text

MOST_HELD = 8  # texts remembered of one file


class _Copy(Value):
    """A Markdown file of a run."""

    path: Path
    run: str  # the first of its revisions
    held: tuple[str, ...]  # as the curator last saved it, then as Masthead has written it since


@dataclass
class IssueFiles:
    context: Context
    home: Path
    notes: list[str] = field(default_factory=list)  # what the curator should be told, so far

    def folder(self, state: RunState) -> Path:
        """Where the run's files were last written or, by default, will be."""
        pointer = self._pointer(state.first_run)
        return Path(pointer.read_text(encoding="utf-8")) if pointer.exists() else self._issues / state.first_run

    def run_of(self, path: Path) -> str | None:
        return copy.run if (copy := self._copy_at(path)) else None

    def written(self, state: RunState) -> list[Path]:
        """The run's files that are on this machine, the working file first."""
        folder = self.folder(state)
        if self.run_of(folder / "issue.md") not in (None, state.first_run):  # a later issue has the same --out
            return []
        return [
            path
            for name in ("issue.md", "issue.html", "paste.html", *render.RECORD_FILES)
            if (path := folder / name).exists()
        ]

    def has_unrevised_edits(self, state: RunState) -> bool:
        files = (copy for copy in self._copies(f"{state.first_run}.*") if copy.path.exists())
        return any(not _is_as_held(copy) for copy in files) or has_saved_edits(self.context, state)

    def gather(self, run_id: str, named: Path | None = None, out: Path | None = None) -> None:
        """Save into the working text what has been typed in any file of the issue, and in the one `named`."""
        state = self.context.runs.state(run_id)
        if named and (owner := self.run_of(named)) not in (None, state.first_run):
            raise MastheadError(f"{named} is the text of {owner}, not of {state.id}. Leave out --run.")
        if named and not (named.exists() and self.run_of(named)):
            self._adopt(state, named)
        for path in self._unknown_files(state, out):
            if shared_with(_glance(path), text_of(self.context, state.id)) > 1 / 2:
                self._adopt(state, path)
        for run in dict.fromkeys(revision.first_run for revision in issue_of(self.context, state).revisions):
            for copy in self._copies(f"{run}.*"):
                self._take(copy)

    def write(self, run_id: str, out: Path | None = None) -> Path:
        """Write the files of the run's current revision, with the working text in issue.md. Gives their folder."""
        state = self.context.runs.state(run_id)
        folder = out or self.folder(state)
        make_folder(folder)
        if state.is_issue:
            self.gather(run_id)
            working = working_text(self.context, run_id)
            self._tell(conflict_notes(working.conflicts))
            name, text, record = "issue.md", working.text, self.context.runs.open(working.revision.id).record()
        else:
            record = self.context.runs.open(run_id).record()
            [(name, text)] = render.markdown_file(record).items()
        self._write_markdown(state, folder / name, text)
        for drawn in render.RECORD_FILES:  # one that cannot be drawn must not be left as it was
            (folder / drawn).unlink(missing_ok=True)
        for other, content in render.files(record, on_fault=self.notes.append).items():
            if other != name:
                _replace(folder / other, content)
        if out:
            _replace(self._pointer(state.first_run), str(out.resolve()))
        return folder

    def _take(self, copy: _Copy) -> None:
        if not copy.path.exists() or _is_as_held(copy):
            return
        text = _read(copy.path)
        base = starting_point(text, copy.held)
        saved = save_text(self.context, copy.run, base, text)
        if base != copy.held[-1]:
            self.notes.append(
                f"{copy.path} was saved from an older text, so what has changed since then was merged in again. "
                "Reload it in your editor. To go back to an earlier revision, give it with --run."
            )
        self._tell(conflict_notes(saved.conflicts))
        self._remember(_Copy(path=copy.path, run=copy.run, held=(text,)))

    def _adopt(self, state: RunState, path: Path) -> None:
        """A file that is new to Masthead may be a copy of any revision."""
        text, texts = _read(path), self._texts(state)
        if not any(shared_with(text, known) for known in texts):
            raise MastheadError(f"{path} shares no paragraph with the issue.md of {state.id}. Give an edit of that.")
        self._remember(_Copy(path=path.resolve(), run=state.first_run, held=(starting_point(text, texts),)))

    def _unknown_files(self, state: RunState, out: Path | None) -> Iterator[Path]:
        """In a folder that has been moved, or was written by a release that kept a folder for each revision."""
        folders = [out] if out else []
        if not any(self._copies(f"{state.first_run}.*")):
            pointer = self._pointer(state.id)
            folders.append(Path(pointer.read_text(encoding="utf-8")) if pointer.exists() else self._issues / state.id)
        return (path for folder in folders if (path := folder / "issue.md").is_file() and not self._copy_at(path))

    def _texts(self, state: RunState) -> list[str]:
        finished = (run for run in revisions_of(self.context, state.id) if run.status == "finished")
        return [*(text_of(self.context, run.id) for run in finished), working_text(self.context, state.id).text]

    def _write_markdown(self, state: RunState, path: Path, text: str) -> None:
        copy = self._copy_at(path)
        there = _glance(path) if path.exists() else None
        is_taken = copy is not None and there is not None and _is_as_held(copy)
        held = copy.held if copy and copy.run == state.first_run else ()
        if there is None or bare(unwrapped(there, text)) != bare(text):
            if there is not None and not is_taken:
                names = (path.with_suffix(f".{number}.md") for number in count(1))
                kept = path.rename(next(name for name in names if not name.exists()))
                self.notes.append(f"Your {path.name} is kept as {kept}.")
            _replace(path, text)
            held = (*held[:1], *held[1:][-MOST_HELD:], text)
        elif not (held and is_taken):
            held = (there,)
        if copy and copy.run != state.first_run:
            self._place(copy.run, path).unlink()
        self._remember(_Copy(path=path.resolve(), run=state.first_run, held=held))

    def _tell(self, notes: list[str]) -> None:
        self.notes += [note for note in notes if note not in self.notes]

    @property
    def _issues(self) -> Path:
        return self.home / "issues"

    def _pointer(self, run_id: str) -> Path:
        """Holds the --out that the run was last written to."""
        return self._issues / f"{run_id}.out"

    def _place(self, run_id: str, path: Path) -> Path:
        return self._issues / ".copies" / f"{run_id}.{fingerprint(str(path.resolve()), length=16)}"

    def _copy_at(self, path: Path) -> _Copy | None:
        return next(self._copies(self._place("*", path).name), None)

    def _copies(self, pattern: str) -> Iterator[_Copy]:
        for place in sorted((self._issues / ".copies").glob(pattern)):
            try:
                yield _Copy.model_validate_json(place.read_bytes())
            except ValidationError:  # the file is then new to Masthead, which loses nothing
                place.unlink()

    def _remember(self, copy: _Copy) -> None:
        _replace(self._place(copy.run, copy.path), copy.model_dump_json())


def make_folder(out: Path | None) -> None:
    """Before any money is spent."""
    try:
        if out:
            out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise MastheadError(f"Cannot make the folder {out}: {error.strerror}. Give another with --out.") from error


def _is_as_held(copy: _Copy) -> bool:
    return bare(_glance(copy.path)) == bare(copy.held[-1])


def _glance(path: Path) -> str:
    """For comparing. It never refuses a file, as `_read` may."""
    try:
        return read_text(path)
    except MastheadError:
        return ""


def _read(path: Path) -> str:
    if not (text := read_text(path, EDIT_LIMIT)).strip():
        raise MastheadError(f"{path} is empty. Restore it, or delete it to have it written again.")
    return text


def _replace(path: Path, text: str) -> None:
    """A kill must not leave half a file, which would be read as an edit."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{fingerprint(path.name, length=8)}.partial")
    partial.write_bytes(text.encode())
    partial.replace(path)
