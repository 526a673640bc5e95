"""CSV and JSON as citable lines. Values stay as they were typed: no date or number is interpreted."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator

from masthead.adapters.documents.limits import check_cells, check_text_size, limited
from masthead.adapters.documents.tables import Table, find_tables, row_block, table_blocks
from masthead.domain.articles.documents import Block

_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(r'\A"?sep=(.)"?\r?\n', re.IGNORECASE)  # Excel's
_NOT_SPACE = re.compile(r"\S")
_LEAST_ROW = 30  # bytes, as it is stored
_ROW_FIELDS = 12  # an object in a list is one row if it has at most this many plain fields


class _Object(list[tuple[str, object]]):
    """A JSON object as pairs, so that a repeated key loses nothing."""


def blocks_from_csv(text: str) -> tuple[Block, ...]:
    """Raises ValueError with the cause."""
    return limited(table_blocks(csv_tables(text)))


def csv_tables(text: str) -> list[Table]:
    """Raises ValueError with the cause."""
    declared = _SEP_LINE.match(text)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda candidate: _regularity(text, candidate))
    return find_tables(_rows(text, delimiter))


def blocks_from_json(text: str) -> tuple[Block, ...]:
    """One value, or one a line. Raises ValueError with the cause."""
    decoder = json.JSONDecoder(object_pairs_hook=_Object, parse_float=str, parse_int=str, parse_constant=str)
    values, position = [], 0
    try:
        while start := _NOT_SPACE.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
            check_text_size(len(values) * _LEAST_ROW)
        return limited(_fields(values[0] if len(values) == 1 else values, ""))
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}") from error
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    line, cells = 1, 0
    try:
        for row in reader:
            check_cells(cells := cells + len(row) - row.count(""))
            yield row
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):  # the library has one class for all its errors
            raise ValueError(
                f"a cell that starts on line {line} is longer than the limit of {csv.field_size_limit():,} characters. "
                "Put its text in a file of its own"
            ) from error
        raise ValueError(f"a quotation mark on line {line} is not closed, or is out of place") from error


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows a delimiter splits into the same number of cells. A decimal comma leaves the header unsplit."""
    reader = csv.reader(io.StringIO(text[:50_000], newline=""), delimiter=delimiter, skipinitialspace=True)
    widths = Counter(len(row) for row in reader if len(row) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))


def _fields(value: object, path: str, listed: bool = False) -> Iterator[Block]:
    if isinstance(value, _Object):
        if listed and 0 < len(value) <= _ROW_FIELDS and not any(isinstance(inner, list) for _, inner in value):
            yield row_block([(key, _plain(inner)) for key, inner in value], path)
        else:
            for key, inner in value:
                yield from _fields(inner, f"{path} > {key}" if path else key)
    elif isinstance(value, list) and value:
        for number, inner in enumerate(value, 1):
            # A nested item's fields are separate lines, which only its number ties together.
            nested = isinstance(inner, list) and (len(inner) > _ROW_FIELDS or not _is_flat(inner))
            yield from _fields(inner, f"{path} item {number}".strip() if nested else path, listed=True)
    elif path or value:
        yield row_block([(path, _plain(value))])


def _is_flat(value: list[object]) -> bool:
    return isinstance(value, _Object) and not any(isinstance(inner, list) for _, inner in value)


def _plain(value: object) -> str:
    if isinstance(value, str):
        return " ".join(value.encode(errors="replace").decode().split()) or "(empty)"
    return "none" if value == [] else json.dumps(value)
