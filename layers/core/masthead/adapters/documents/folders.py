"""The files and folders that a user names, as documents or as items to rank. What is left out is always told."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from masthead.adapters.documents.files import READABLE, TABLES, read_document, read_tables
from masthead.domain.articles.documents import Document
from masthead.domain.ask.items import Candidate, check_count, from_rows
from masthead.domain.errors import MastheadError

Tell = Callable[[str], None]

FOLDER_LIMIT = 200  # files to read in one folder, with its subfolders

_RECORD = ("record.html", "record.json")
_OUTPUTS = (*_RECORD, "report.md", "ranking.csv")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")


def read_documents(paths: Sequence[Path], tell: Tell) -> list[Document]:
    """A file in a folder goes by its path from there."""
    documents = []
    for path in paths:
        if not path.is_dir():
            documents.append(read_document(path))
        elif found := _folder(path, tell):
            documents += found
        else:
            raise MastheadError(f"{path} has no file that can be read. These can: {', '.join(sorted(READABLE))}.")
    return documents


def read_items(paths: Sequence[Path], call_column: str | None, tell: Tell) -> list[Candidate]:
    """A table gives its rows, and a folder given alone its subfolders or else its files. Anything else is one item."""
    if len(paths) == 1 and paths[0].is_dir():
        paths = _contents(paths[0], tell)
    check_count(len(paths))
    if call_column and not any(map(_is_table, paths)):
        raise MastheadError("--call names a column, and there is no table here. Leave it out, or give a table.")
    items: list[Candidate] = []
    for path in paths:
        if _is_table(path):
            items += _rows(path, call_column, len(items))
        elif not path.is_dir():
            items.append(Candidate(path.name, (read_document(path),)))
        elif documents := _folder(path, tell):
            items.append(Candidate(path.resolve().name, tuple(documents)))
        else:
            tell(f"Left out {path}: it has no file that can be read.")
    if not items:
        raise MastheadError("There is nothing to rank. Give a table with rows, or a folder with one for each item.")
    return items


def _rows(path: Path, call_column: str | None, so_far: int) -> list[Candidate]:
    """Tables with other columns hold other things, such as contacts beside deals, and cannot be ranked with them."""
    tables = read_tables(path)
    if len({tuple(table.header) for table in tables}) > 1:
        raise MastheadError(f"{path} has tables with different columns. Save the one to rank as a file of its own.")
    check_count(so_far + sum(len(table.rows) for table in tables))
    return [
        item
        for table in tables
        for item in from_rows(path.name, table.header, list(map(table.labelled, table.rows)), table.above, call_column)
    ]


def _is_table(path: Path) -> bool:
    return path.suffix.lower() in TABLES and not path.is_dir()


def _contents(folder: Path, tell: Tell) -> list[Path]:
    entries = _entries(folder)
    if not (subfolders := [path for path in entries if path.is_dir()]):
        return list(_readable(folder, tell))
    for path in entries:
        if not path.is_dir():
            tell(f"Left out {path}: it is in no item's folder.")
    return subfolders


def _folder(folder: Path, tell: Tell) -> list[Document]:
    files: list[Path] = []
    for path in _readable(folder, tell):
        if len(files) == FOLDER_LIMIT:
            raise MastheadError(f"{folder} has more than {FOLDER_LIMIT} files to read. Give a smaller folder.")
        files.append(path)
    return [read_document(path, path.relative_to(folder).as_posix()) for path in files]


def _readable(folder: Path, tell: Tell) -> Iterator[Path]:
    for path in _entries(folder):
        if path.is_dir() and not path.is_symlink():
            yield from _readable(path, tell)
        elif not path.is_file() or path.suffix.lower() not in READABLE:
            tell(f"Left out {path}: it is not a kind of file that can be read.")
        elif path.stat().st_size == 0:
            tell(f"Left out {path}: it is empty.")
        else:
            yield path


def _entries(folder: Path) -> list[Path]:
    """Without hidden files, Office's lock files, or an earlier report, which is no evidence."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise MastheadError(f"Cannot read {folder}: {error.strerror}. Give a folder that you can open.") from error
    shown = (path for path in paths if not path.name.startswith((".", "~$")) and path.name.lower() not in _SYSTEM_FILES)
    return [path for path in shown if not _is_output(path)]


def _is_output(path: Path) -> bool:
    if path.is_dir():
        return all((path / name).exists() for name in _RECORD) and all(map(_is_output, path.glob("[!.]*.*")))
    is_named_so = f"{path.name.partition('.')[0]}{path.suffix}" in _OUTPUTS  # report.1.md is one that was kept
    return is_named_so and all(path.with_name(name).exists() for name in _RECORD)
