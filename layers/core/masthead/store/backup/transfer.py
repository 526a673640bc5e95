"""Everything in a table, out to a file and in again."""

import os
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from masthead.domain.errors import MastheadError, Outage
from masthead.domain.values import Value, counted
from masthead.ports import Item, Table
from masthead.ports.bulk import BulkTable
from masthead.store.backup import export_file
from masthead.store.repository import FORMAT, Repository

Address = tuple[str, str]

_UNFINISHED: Address = ("import", "unfinished")


class Unfinished(Value):
    """DynamoDB has no transaction large enough for an import. This goes in first and comes out last."""

    file: str
    sha256: str


@dataclass(frozen=True)
class Imported:
    added: int
    replaced: int
    same: int


def export_to(table: Table, path: Path) -> int:
    """Gives the number of items. An earlier export at that path is replaced only by a whole one."""
    refuse_half_imported(table)
    if not path.parent.is_dir():
        raise MastheadError(f"There is no folder {path.parent}. Make it, or export to another.")
    if path.exists() and not path.is_file():
        raise MastheadError(f"{path} is not a file. Give a file's name, as in backup.jsonl.")
    occupied = path.exists() and path.stat().st_size > 0
    if occupied and not export_file.is_export(path):
        raise MastheadError(f"{path} exists and is not an export, so it is left alone. Give another name.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".masthead-export-") as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)  # feed addresses can hold passwords
        with draft.open("wb") as out:
            items = export_file.write(table.scan(), out).items
            out.flush()
            os.fsync(out.fileno())
        if occupied and not items:
            raise MastheadError(f"The store is empty, so the export at {path} is kept. Check --stack or MASTHEAD_HOME.")
        draft.replace(path)
    return items


def import_from(table: BulkTable, path: Path, *, overwrite: bool) -> Imported:
    """Nothing is written until the whole file has been checked, and compared with what is stored."""
    if not path.is_file():
        raise MastheadError(f"{path} is not a file. Give a file that `masthead export` wrote.")
    footer = export_file.verify(path)
    unfinished = _unfinished(table).get()
    if not overwrite and unfinished and unfinished.sha256 != footer.sha256:
        raise MastheadError(f"The import of {unfinished.file} did not finish. Import that again, or add --overwrite.")
    same, differing = _compare(table, path)
    if differing and not overwrite:
        raise MastheadError(
            f"The store and {path} disagree on {counted(len(differing), 'item')} (the first is "
            f"{' '.join(differing[0])}), so nothing was imported. Add --overwrite to take the file's."
        )
    marker = Item(*_UNFINISHED, Unfinished(file=path.name, sha256=footer.sha256).model_dump_json(), FORMAT)
    try:
        table.put_all(chain([marker], _except(same, path)))
        _unfinished(table).delete()
    except Outage as outage:
        raise Outage(f"The import did not finish. Run it again: no run starts until then. {outage}") from outage
    return Imported(footer.items - len(same) - len(differing), len(differing), len(same))


def refuse_half_imported(table: Table) -> None:
    if unfinished := _unfinished(table).get():
        raise MastheadError(f"The import of {unfinished.file} did not finish. Run `masthead import` on it again.")


def _compare(table: Table, path: Path) -> tuple[set[Address], list[Address]]:
    """The file's items that are stored already, and those that are stored with other contents."""
    stored = {(item.partition, item.key): hash(item) for item in table.scan()}
    same, differing = set(), []
    for item in export_file.read(path):
        address = item.partition, item.key
        if stored.get(address) == hash(item):
            same.add(address)
        elif address in stored:
            differing.append(address)
    return same, differing


def _except(addresses: set[Address], path: Path) -> Iterator[Item]:
    return (item for item in export_file.read(path) if (item.partition, item.key) not in addresses)


def _unfinished(table: Table) -> Repository[Unfinished]:
    return Repository(table, *_UNFINISHED, Unfinished)
