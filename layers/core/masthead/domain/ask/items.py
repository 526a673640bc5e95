"""The things that a ranking judges: a table's rows, or sets of documents."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from masthead.domain.articles.documents import Block, Document
from masthead.domain.articles.sentences import SENTENCE_LIMIT, split_sentences
from masthead.domain.errors import MastheadError

Call = Literal["yes", "no"]
Cells = Sequence[tuple[str, str]]  # a row's filled cells, each with its column's name

ITEMS_LIMIT = 1_500
NAME_LIMIT = 120  # characters
NOTES_SHOWN = 5  # of the lines above a table, which may give its currency or its date

_CALL_COLUMN = re.compile(r"(?:(?:my|your|owner|owner['’]?s)[ _-])?call", re.IGNORECASE)
_NAME_COLUMN = re.compile(r"(?:deal|opportunity|account|company|lead|name|title)(?:[ _-]name)?", re.IGNORECASE)
_YES = re.compile(r"(?:yes|y|up|true|commit|go|pursue|keep)\b|\+?1$|\+$|[👍✓✔✅]", re.IGNORECASE)
_NO = re.compile(
    r"(?:no|no[ -]go|n|down|false|omit|drop|skip|[-−]1|0)\W*$|(?:no|down)\s*[-–—:,;.(]|[👎✗❌]", re.IGNORECASE
)
_NO_CALL = re.compile(r"[-–—?]*|n/?a|tb[cd]|none|maybe", re.IGNORECASE)
_TOTAL = re.compile(r"(?:grand |sub-?)?totals?\W*(?:\d.*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Candidate:
    """An item as it was read, before a run is made of it."""

    name: str
    documents: tuple[Document, ...]
    call: Call | None = None
    cells: Cells = ()


def from_rows(
    file: str, header: Sequence[str], rows: Sequence[Cells], notes: Sequence[str], call_column: str | None
) -> list[Candidate]:
    """Each cell can be cited. The owner's call is kept from the members, so that their view is their own."""
    calls = _call_column(file, header, call_column)
    rows = [cells for cells in rows if not _TOTAL.fullmatch(cells[0][1])]
    names = _name_column([column for column in header if column != calls], [dict(cells) for cells in rows])
    above = tuple(Block(kind="heading", sentences=(note[:SENTENCE_LIMIT],)) for note in notes[:NOTES_SHOWN])
    candidates = []
    for number, cells in enumerate(rows, 1):
        values = dict(cells)
        name = (values.get(names, "") if names is not None else "")[:NAME_LIMIT] or f"Row {number}"
        call = _call(values.get(calls, ""), f"{file}: in the column {calls}, {name}") if calls else None
        if blocks := tuple(_block(column, value) for column, value in cells if column != calls):
            document = Document(title=name, publisher=file, blocks=above + blocks)
            candidates.append(Candidate(name, (document,), call, cells))
    return candidates


def check_count(items: int) -> None:
    if items > ITEMS_LIMIT:
        raise MastheadError(f"There are {items:,} items to rank, and the limit is {ITEMS_LIMIT:,}. Leave some out.")


def _call_column(file: str, header: Sequence[str], wanted: str | None) -> str | None:
    if wanted is None:
        return next(filter(_CALL_COLUMN.fullmatch, header), None)
    for column in header:
        if column.casefold() == " ".join(wanted.split()).casefold():
            return column
    raise MastheadError(f"{file} has no column {wanted!r}. Give --call one of: {', '.join(header)}.")


def _name_column(header: Sequence[str], rows: Sequence[Mapping[str, str]]) -> str | None:
    """One that is called a name, or else the first whose words tell most rows apart."""

    def tells_apart(column: str) -> bool:
        values = {row[column] for row in rows if any(map(str.isalpha, row.get(column, "")))}
        return len(values) * 2 > len(rows)

    telling = list(filter(tells_apart, header))
    return next(filter(_NAME_COLUMN.fullmatch, telling), telling[0] if telling else None)


def _call(typed: str, place: str) -> Call | None:
    if _NO_CALL.fullmatch(typed):
        return None
    if _NO.match(typed):
        return "no"
    if _YES.match(typed):
        return "yes"
    raise MastheadError(f"{place} has {typed[:40]!r}. Your own call is yes, no or empty.")


def _block(column: str, value: str) -> Block:
    """A cell of notes is cited by its sentences."""
    first, *rest = split_sentences(value) or [value]
    return Block(kind="row", sentences=(f"{column}: {first}" if column else first, *rest))
