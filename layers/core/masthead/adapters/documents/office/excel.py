"""A workbook's visible sheets, with each value as Excel saved it and with the unit that it shows."""

import datetime as dt
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from masthead.adapters.documents.limits import CELL_LIMIT, UNPACKED_LIMIT, TooLarge, check_cells, limited
from masthead.adapters.documents.office.archive import packed, parsed, reading, unpacked
from masthead.adapters.documents.tables import Table, find_tables, table_blocks
from masthead.domain.articles.documents import Block

NO_RESULT = "(a formula with no saved result)"

_AREA_LIMIT = 2_000_000  # cells, with the empty ones between
_CURRENCY = re.compile(r"[$€£¥₹]|\b(?:USD|EUR|GBP|CHF)\b")
_NOT_SHOWN = re.compile(r"\[\$-\w+\]|\[\$|_.")  # a format's locale and padding
_LITERAL = re.compile(r'"[^"]*"|\\.')

Cells = dict[tuple[int, int], str]  # by row and column, from 1


def blocks_from_excel(data: bytes) -> tuple[Block, ...]:
    """Raises ValueError with the cause."""
    return limited(_blocks(excel_tables(data)))


def excel_tables(data: bytes) -> dict[str, list[Table]]:
    """By the name of their sheet. Raises ValueError with the cause."""
    with reading("Excel"):
        parts = unpacked(data)
        check_cells(sum(part.count(b"</c>") + part.count(b":c>") for part in parts.values()))
        workbook: Any = openpyxl.load_workbook(packed(parts), read_only=True, data_only=True, keep_links=False)
        visible = (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible")
        sheets = {sheet.title: _cells(sheet, parts[sheet._worksheet_path]) for sheet in visible}
    tables = {}
    for name, cells in sheets.items():
        try:
            tables[name] = find_tables(_grid(cells))
        except ValueError as cause:
            raise ValueError(f"in the sheet {name}, {cause}") from cause
    return tables


def _blocks(sheets: dict[str, list[Table]]) -> Iterator[Block]:
    for name, tables in sheets.items():
        if tables and len(sheets) > 1:
            yield Block(kind="heading", sentences=(f"Sheet: {name}",))
        yield from table_blocks(tables)


def _cells(sheet: Any, markup: bytes) -> Cells:
    """Reading row by row, the library tells nothing of merged cells or of formulas, so those come from the markup."""
    root = parsed(markup)
    sheet.reset_dimensions()  # some programs state them wrongly
    cells: Cells = {}
    area = 0
    for row in sheet.iter_rows():
        if (area := area + 1 + len(row)) > _AREA_LIMIT:
            raise TooLarge(
                f"its cells are spread over more than {_AREA_LIMIT:,} places. Delete those far from the rest"
            )
        cells |= {(cell.row, cell.column): _shown(cell) for cell in row if cell.value is not None}
    for cell in root.iterfind(".//{*}c[{*}f][@r]"):
        if not cell.findtext("{*}v") and cell.get("t") != "str":
            cells[coordinate_to_tuple(cell.attrib["r"])] = NO_RESULT
    for merged in root.iter("{*}mergeCell"):
        left, top, _, bottom = (edge or 0 for edge in range_boundaries(merged.attrib["ref"]))
        if (top, left) in cells and len(cells) + bottom - top <= CELL_LIMIT:
            cells |= {(row, left): cells[top, left] for row in range(top, bottom + 1)}
    return cells


def _grid(cells: Cells) -> Iterator[list[str]]:
    """Without the empty columns, and with one empty row for each run of them."""
    columns = sorted({column for _, column in cells})
    rows = sorted({row for row, _ in cells})
    if len(rows) * len(columns) > _AREA_LIMIT or sum(map(len, cells.values())) > UNPACKED_LIMIT:
        raise TooLarge("there is too much to read. Split it into smaller files")
    for above, row in pairwise([0, *rows]):
        if row > above + 1:
            yield []
        yield [cells.get((row, column), "") for column in columns]


def _shown(cell: Any) -> str:
    match cell.value:
        case _ if cell.font.strike:
            return ""
        case bool(truth):
            return str(truth).upper()
        case int(number) | float(number):
            return _figure(number, _NOT_SHOWN.sub("", cell.number_format.partition(";")[0]))
        case dt.datetime() as moment:
            return moment.isoformat(" ", "minutes").removesuffix(" 00:00")
        case value:
            return str(value)


def _figure(number: float, form: str) -> str:
    """Rounded to the places that its cell shows, unless that leaves nothing of it."""
    digits = _LITERAL.sub("", form)
    percent = "%" if "%" in digits else ""
    size = abs(number) * 100 if percent else abs(number)
    places = re.search(r"0(?:\.(0+))?(?![\d.#,E])", digits)
    grouping = "," if "#," in digits else ""
    shown = f"{size:{grouping}.{len(places[1] or '')}f}" if places else ""
    if not shown.strip("0.") and (size or not shown):
        shown = f"{size:{grouping}.15g}"
    currency = _CURRENCY.search(form)
    return f"{'-' if number < 0 else ''}{currency[0] if currency else ''}{shown}{percent}"
