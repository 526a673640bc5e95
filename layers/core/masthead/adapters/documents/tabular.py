"""CSV and JSON as citable lines. Each carries its own labels, so that it means something when quoted alone."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from masthead.domain.articles.documents import Block
from masthead.domain.articles.sentences import SENTENCE_LIMIT, split_sentences

_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(r'\A"?sep=(.)"?\r?\n', re.IGNORECASE)  # Excel's
_NUMBER = re.compile(r"[-+(]?[$€£]?\s?\d[\d.,]*\)?%?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_ROW_FIELDS = 12  # an object in a list is one row if it has at most this many plain fields

Row = list[str]


class _Object(list[tuple[str, object]]):
    """A JSON object as pairs, so that a repeated key loses nothing."""


def blocks_from_csv(text: str) -> tuple[Block, ...]:
    """Values stay as they were typed: no date or number is interpreted. Raises ValueError with the cause."""
    declared = _SEP_LINE.match(text)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda candidate: _regularity(text, candidate))
    try:
        rows = _rows(text, delimiter, strict=True)
    except csv.Error as error:
        raise ValueError(f"a quotation mark is not closed, or is out of place ({error})") from error
    if not rows:
        return ()
    # A title above the header fills the first cell alone. With more such rows than others, it is one column.
    top = next((place for place, row in enumerate(rows) if any(row[1:])), 0)
    top = top if top < sum(any(row[1:]) for row in rows) else 0
    titles, header, body = rows[:top], rows[top], rows[top + 1 :]
    if any(_NUMBER.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in header):
        raise ValueError(f"its first row, {' | '.join(header)[:80]}, holds figures where column names are needed")
    if overlong := next((row for row in body if any(row[len(header) :])), None):
        raise ValueError(
            f"the row {' | '.join(overlong)[:80]} has more cells than the header, {' | '.join(header)[:80]}"
        )
    return (
        *(Block(kind="heading", sentences=(" ".join(filter(None, row)),)) for row in titles),
        *(_row(list(zip_longest(header, row, fillvalue=""))) for row in body if row != header),
    )


def blocks_from_json(text: str) -> tuple[Block, ...]:
    """One value, or one a line. Numbers keep the digits that they were written with. Raises ValueError."""
    decoder = json.JSONDecoder(object_pairs_hook=_Object, parse_float=str, parse_int=str, parse_constant=str)
    values, position = [], 0
    try:
        while text[position:].strip():
            value, position = decoder.raw_decode(text, len(text) - len(text[position:].lstrip()))
            values.append(value)
        return tuple(_fields(values[0] if len(values) == 1 else values, ""))
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}") from error
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error


def _rows(text: str, delimiter: str, strict: bool = False) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)
    return [cells for row in reader if any(cells := [" ".join(cell.split()) for cell in row])]


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows a delimiter splits into the same number of cells. A decimal comma leaves the header unsplit."""
    widths = Counter(len(row) for row in _rows(text[:50_000], delimiter) if len(row) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))


def _row(cells: Sequence[tuple[str, str]], label: str = "") -> Block:
    line = "; ".join(f"{name}: {value}" if name else value for name, value in cells if value)
    line = f"{label}: {line}" if label else line
    # A transcript or a document in one field is cited by its sentences.
    return Block(kind="row", sentences=(line,) if len(line) <= SENTENCE_LIMIT else tuple(split_sentences(line)))


def _fields(value: object, path: str, listed: bool = False) -> Iterator[Block]:
    if isinstance(value, _Object):
        if listed and 0 < len(value) <= _ROW_FIELDS and not any(isinstance(inner, list) for _, inner in value):
            yield _row([(key, _plain(inner)) for key, inner in value], path)
        else:
            for key, inner in value:
                yield from _fields(inner, f"{path} > {key}" if path else key)
    elif isinstance(value, list) and value:
        for number, inner in enumerate(value, 1):
            # A nested item's fields are separate lines, which only its number ties together.
            nested = isinstance(inner, list) and (len(inner) > _ROW_FIELDS or not _is_flat(inner))
            yield from _fields(inner, f"{path} item {number}".strip() if nested else path, listed=True)
    elif path or value:
        yield _row([(path, _plain(value))])


def _is_flat(value: list[object]) -> bool:
    return isinstance(value, _Object) and not any(isinstance(inner, list) for _, inner in value)


def _plain(value: object) -> str:
    if isinstance(value, str):
        return " ".join(value.encode(errors="replace").decode().split()) or "(empty)"
    return "none" if value == [] else json.dumps(value)
