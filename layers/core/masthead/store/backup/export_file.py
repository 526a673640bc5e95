"""The export file: JSON Lines. A header, the items in key order, and a last line that vouches for them."""

import hashlib
import json
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Annotated

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError

from masthead.domain.errors import MastheadError
from masthead.ports import ITEM_LIMIT, Item
from masthead.store.repository import FORMAT

FILE_FORMAT = 1
_LINE_LIMIT = 8 * ITEM_LIMIT  # characters: more than any item, however much of it is escaped


class _Header(BaseModel):
    masthead_export: PositiveInt  # the file's format


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    partition: Annotated[str, Field(min_length=1)]
    key: Annotated[str, Field(min_length=1)]
    format: PositiveInt
    body: str


class Footer(BaseModel):
    items: int
    sha256: str


def write(items: Iterable[Item], out: IO[bytes]) -> Footer:
    """The same data gives the same bytes. Only the keys are sorted in memory; the bodies wait on disk."""
    digest = hashlib.sha256()
    with tempfile.TemporaryFile() as spool:
        places = []
        for item in items:
            places.append((item.partition, item.key, spool.tell()))
            spool.write(_line(item))
        out.write(_json({"masthead_export": FILE_FORMAT}))
        for _, _, offset in sorted(places):
            spool.seek(offset)
            out.write(line := spool.readline())
            digest.update(line)
    footer = Footer(items=len(places), sha256=digest.hexdigest())
    out.write(_json(footer.model_dump()))
    return footer


def is_export(path: Path) -> bool:
    return _format_of(next(_lines(path), "")) is not None


def verify(path: Path) -> Footer:
    """Read the whole file, and raise unless all of it can be imported."""
    digest, count = hashlib.sha256(), 0
    for item in read(path):
        digest.update(_line(item))
        count += 1
    return Footer(items=count, sha256=digest.hexdigest())


def read(path: Path) -> Iterator[Item]:
    """A fault is raised when it is reached, which for a cut or changed file is after the last item."""
    lines = _lines(path)
    if (file_format := _format_of(next(lines, ""))) is None:
        raise MastheadError(f"{path} is not a Masthead export. Give a file that `masthead export` wrote.")
    if file_format > FILE_FORMAT:
        raise _newer(path)
    digest, count, last = hashlib.sha256(), 0, ("", "")
    held = next(lines, "")
    for line in lines:
        item = _item(held, path, count + 1)
        if (item.partition, item.key) <= last:
            raise _damaged(path, f"item {count + 1:,} is out of order")
        digest.update(_line(item))
        count, last, held = count + 1, (item.partition, item.key), line
        yield item
    try:
        footer = Footer.model_validate_json(held)
    except ValidationError:
        raise _damaged(path, "it is cut short") from None
    if (footer.items, footer.sha256) != (count, digest.hexdigest()):
        raise _damaged(path, "its items do not match its checksum")


def _item(line: str, path: Path, number: int) -> Item:
    try:
        entry = _Entry.model_validate_json(line)
    except ValidationError:
        raise _damaged(path, f"item {number:,} cannot be read") from None
    if entry.format > FORMAT:
        raise _newer(path)
    if len(entry.body.encode()) > ITEM_LIMIT:
        raise _damaged(path, f"item {number:,} is over {ITEM_LIMIT:,} bytes")
    return Item(entry.partition, entry.key, entry.body, entry.format)


def _lines(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        yield from (line for line in iter(lambda: file.readline(_LINE_LIMIT), "") if line.strip())


def _format_of(header: str) -> int | None:
    try:
        return _Header.model_validate_json(header).masthead_export
    except ValidationError:
        return None


def _line(item: Item) -> bytes:
    return _json({"partition": item.partition, "key": item.key, "format": item.format, "body": item.body})


def _json(value: object) -> bytes:
    """In ASCII, so that no editor or transfer has an encoding or a line separator to get wrong."""
    return json.dumps(value).encode() + b"\n"


def _newer(path: Path) -> MastheadError:
    return MastheadError(f"{path} was written by a newer Masthead. Upgrade to import it.")


def _damaged(path: Path, fault: str) -> MastheadError:
    return MastheadError(f"{path} is damaged: {fault}. Copy it or export it again.")
