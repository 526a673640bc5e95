"""Finding the tables in a sheet of cells as programs export it: notes above, headers of two rows, several in a column.

A wrong label is worse than none, so a row of doubtful standing is kept as a note, or the sheet is refused.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, zip_longest

from masthead.domain.articles.documents import Block
from masthead.domain.articles.sentences import SENTENCE_LIMIT, split_sentences

Row = list[str]  # with no empty cells at its end

_SAMPLE = 50  # rows that are looked at to tell what a column holds
_PREAMBLE = 8  # lines; more are a table
_FIGURE = re.compile(r"[-+−(]?(?:[$€£¥]|USD|EUR|GBP)? ?-?\d[\d.,' ]*(?:[%kKmM€£]|USD|EUR|GBP)?\)?|\d[\d/.: T-]+Z?")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:[-/]\d\d?){0,2}|\d\d?[/.](?:\d\d?[/.])?(?:19|20)\d\d")
_NO_VALUE = re.compile(r"\W*|#.*|n/?a|tb[acd]|none|null|nan|unknown|pending", re.IGNORECASE)
_STEPS = re.compile(r"cohort|\b(?:days?|weeks?|months?|hours?|age|tenure|size|score)\b", re.IGNORECASE)
_ABOUT_THE_EXPORT = re.compile(
    r"#.*|.*:|(?:report|generated|exported|created|prepared|run|filter(?:s|ed)?|(?:start|end|export) date|date range"
    r"|time ?zone|as of)(?: (?:name|title|date|by|on|at|for))?|owner|author|title|period|source|currency|date",
    re.IGNORECASE,
)


@dataclass
class Table:
    """Only the last table of a sheet can be notes alone."""

    notes: list[Row] = field(default_factory=list)  # the lines above it
    header: Row = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    @property
    def above(self) -> list[str]:
        return list(filter(None, map(_note, self.notes)))

    def labelled(self, row: Row) -> list[tuple[str, str]]:
        return [(name, value) for name, value in zip_longest(self.header, row, fillvalue="") if value]


def find_tables(sheet: Iterable[Sequence[str]]) -> list[Table]:
    """Raises ValueError, with the cause, where the labels cannot be told."""
    groups = [list(rows) for filled, rows in groupby(map(_trimmed, sheet), key=bool) if filled]
    rows = [row for group in groups for row in group]
    if not rows:
        return []
    top = next((place for place, row in enumerate(rows) if _filled(row) > 1), len(rows))
    if top == len(rows) or (top > 0 and len(rows) > 2 and _is_list(rows)):
        return [_checked(Table(header=rows[0], rows=rows[1:]))]
    parts = [groups[0]]
    for group in groups[1:]:
        if _starts_afresh(parts[-1], group):
            parts.append(group)
        else:
            parts[-1] += group
    return list(_tables(parts))


def table_blocks(tables: Iterable[Table]) -> Iterator[Block]:
    for table in tables:
        yield from (Block(kind="heading", sentences=_within_limit(line)) for line in table.above)
        yield from (row_block(table.labelled(row)) for row in table.rows)


def row_block(cells: Iterable[tuple[str, str]], label: str = "") -> Block:
    """A row carries its own labels, so that it means something when quoted alone."""
    line = "; ".join(f"{name}: {value}" if name else value for name, value in cells)
    return Block(kind="row", sentences=_within_limit(f"{label}: {line}" if label else line))


def _within_limit(line: str) -> tuple[str, ...]:
    """A transcript or a document in one cell is cited by its sentences."""
    return (line,) if len(line) <= SENTENCE_LIMIT else tuple(split_sentences(line))


def _note(row: Row) -> str:
    cells = [cell for cell in row if cell]
    line = f"{cells[0].removesuffix(':')}: {cells[1]}" if len(cells) == 2 else " | ".join(cells)
    return line.lstrip("# ") if any(map(str.isalnum, line)) else ""


def _trimmed(cells: Sequence[str]) -> Row:
    row = [" ".join(cell.split()) for cell in cells]
    while row and not row[-1]:
        row.pop()
    return row


def _filled(row: Row) -> int:
    return len(row) - row.count("")


def _is_list(rows: list[Row]) -> bool:
    """One column, of which a few lines hold a comma."""
    return sum(_filled(row) > 1 for row in rows) == 1


def _starts_afresh(above: list[Row], group: list[Row]) -> bool:
    """Whether an empty row ends what was above it. Often it is only a gap in a table."""
    sample = above[:_SAMPLE]
    if all(_filled(row) == 1 for row in group):
        return len(group[0][-1].split()) > 2 or group[0][-1].startswith("#")
    start = next(place for place, row in enumerate(group) if _filled(row) > 1)
    first, below = group[start], group[start + 1 : start + _SAMPLE]
    if len(above) == 1 or not below or first in sample:
        return False
    if len(first) > max(map(len, sample)):
        return not any(map(_is_amount, first)) or _is_scale(first)
    repeats = any(cell and cell == earlier for row in sample[1:] for cell, earlier in zip(first, row, strict=False))
    if repeats or _columns_of_figures(below):
        return _names_figures(first, below) and not repeats
    if len(above) > _PREAMBLE or any(len(row) != 2 for row in above[-2:]) or any(map(_is_amount, first)):
        return False
    # Words above the gap and words below it, two to a line.
    if all(_ABOUT_THE_EXPORT.fullmatch(row[0]) for row in above if len(row) == 2):
        return True
    raise _ambiguous(above[0], first)


def _tables(parts: list[list[Row]]) -> Iterator[Table]:
    notes: list[Row] = []
    for rows, following in pairwise([*parts, []]):
        top = 0
        while top < len(rows) and _is_note(rows[top], rows[top + 1 : top + _SAMPLE]):
            top += 1
        if top == len(rows) or (any(_filled(row) > 1 for row in following) and _is_preamble(rows[top:])):
            notes += rows
            continue
        header, body = _header(rows[top:])
        yield _checked(Table(notes + rows[:top], header, body))
        notes = []
    if notes:
        yield Table(notes)


def _is_preamble(rows: list[Row]) -> bool:
    """Names with their values, above a table."""
    if len(rows) == 1:
        return True
    is_table = _names_figures(rows[0], rows[1:_SAMPLE]) and not _ABOUT_THE_EXPORT.fullmatch(rows[1][0])
    return all(_filled(row) <= 2 for row in rows) and (not is_table or len(rows) == 2)


def _is_note(row: Row, below: list[Row]) -> bool:
    """Whether a row above any header is no header itself."""
    if _filled(row) == 1:
        if len(row) == 1 or not below:
            return True
        names_the_second_of_two = len(row) == len(below[0]) == 2 and not _names_figures(below[0], below[1:])
        return not (names_the_second_of_two or _has_repeats(below[0]))
    if len(below) < 2:
        return False
    if row[0].endswith(":") and not row[-1].endswith(":"):
        return True
    if _is_upper_tier(row, below[0]):
        return False
    if any(_is_wider_header(later, row, below[place:]) for place, later in enumerate(below[:-1], 1)):
        return not _names_figures(row, below)
    if not _ABOUT_THE_EXPORT.fullmatch(row[0]) or _filled(row) > 2:
        return False
    # "Owner, Sales ops" describes the export, and "Owner, Stage" is a header. What follows tells them apart.
    return (
        any(map(_is_amount, row))
        or bool(_ABOUT_THE_EXPORT.fullmatch(below[0][0]))
        or _names_figures(below[0], below[1:])
        or (len(row) == 2 and not _STEPS.search(row[1]) and _PERIOD.fullmatch(row[1]) is not None)
    )


def _is_wider_header(later: Row, row: Row, below: list[Row]) -> bool:
    """A row with a stray comma is also wider than its header, but the rows after it are not."""
    is_header = not any(map(_is_amount, later)) or _is_scale(later)
    return is_header and len(later) > len(row) and sum(len(rest) > len(row) for rest in below) * 2 > len(below)


def _header(rows: list[Row]) -> tuple[Row, list[Row]]:
    header, depth = rows[0], 1
    while depth < min(3, len(rows) - 1) and _continues(header, rows[depth], rows[depth + 1 : _SAMPLE]):
        header, depth = _joined(header, rows[depth]), depth + 1
    return header, [row for row in rows[depth:] if row not in rows[:depth]]


def _continues(header: Row, row: Row, below: list[Row]) -> bool:
    """Whether a row is more of the header."""
    if row == header:
        return False
    if not _names_figures(row, below):
        return _is_upper_tier(header, row) and (not row[0] or not header[0]) and all(rest[0] for rest in below)
    if _is_upper_tier(header, row) or not row[0] or _has_repeats(row):
        return True
    if len(header) == 2 or len(_columns_of_figures(below) - {0}) > 1:
        raise _ambiguous(header, row)
    return False


def _ambiguous(one: Row, other: Row) -> ValueError:
    return ValueError(f"either {_shown(one)} or {_shown(other)} may be its header. Leave one row of names at the top")


def _is_upper_tier(upper: Row, lower: Row) -> bool:
    """Whether its cells span those below, as merged cells do."""
    spans = "" in upper[1:] or _has_repeats(upper) or (len(upper) < len(lower) and "" in (upper[0], lower[0]))
    return spans and (not any(map(_is_amount, lower)) or _is_scale(lower)) and _filled(lower) >= _filled(upper)


def _joined(upper: Row, lower: Row) -> Row:
    """A name above reaches across the empty cells on its right, until the names below start again."""
    names, spanning, spanned = [], "", set[str]()
    recur = _has_repeats(lower) and "" in upper[1:]
    for above, below in zip_longest(upper, lower, fillvalue=""):
        if above:
            spanning, spanned = above, set()
        elif not below or below in spanned or (recur and lower.count(below) == 1):
            spanning = ""
        spanned.add(below)
        names.append(" ".join(dict.fromkeys(filter(None, (spanning, below)))))
    return names


def _checked(table: Table) -> Table:
    header = table.header
    if any(map(_is_amount, header)) and (not _is_scale(header) or all(map(_is_scale, table.rows[:_SAMPLE]))):
        raise ValueError(f"its first row, {_shown(header)}, holds figures where column names are needed")
    if overlong := next((row for row in table.rows if len(row) > len(header)), None):
        raise ValueError(f"the row {_shown(overlong)} has more cells than the header, {_shown(header)}")
    return table


def _names_figures(row: Row, below: list[Row]) -> bool:
    """Whether it has a name over every column of figures, as a header has."""
    over = [row[column] for column in _columns_of_figures(below) if column < len(row) and row[column]]
    if _is_scale(row):
        return bool(over) and _STEPS.search(row[0]) is not None
    named = all(not _FIGURE.fullmatch(cell) and (cell == "%" or not _NO_VALUE.fullmatch(cell)) for cell in over)
    are_periods = all(map(_PERIOD.fullmatch, over)) and any(_is_amount(cell) for cell in below[0]) if over else False
    return bool(over) and (named or are_periods) and not any(map(_is_amount, row))


def _columns_of_figures(rows: list[Row]) -> set[int]:
    columns = (
        [cell for cell in column if not _NO_VALUE.fullmatch(cell)] for column in zip_longest(*rows, fillvalue="")
    )
    return {
        number
        for number, cells in enumerate(columns)
        if sum(_FIGURE.fullmatch(cell) is not None for cell in cells) * 2 > len(cells)
    }


def _is_amount(cell: str) -> bool:
    return _FIGURE.fullmatch(cell) is not None and not _PERIOD.fullmatch(cell)


def _is_scale(row: Row) -> bool:
    """Whether its numbers could name columns, as in "Cohort, 0, 1, 2" or "Days late, 30, 60, 120"."""
    amounts = [cell for cell in row if _is_amount(cell)]
    if len(amounts) < 2 or not all(cell.isdecimal() and len(cell) < 6 for cell in amounts):
        return False
    steps = {int(later) - int(earlier) for earlier, later in pairwise(amounts)}
    counts = steps == {1} and int(amounts[0]) <= 1
    return min(steps) > 0 and (counts or not row[0] or _STEPS.search(row[0]) is not None)


def _has_repeats(row: Row) -> bool:
    return len(set(filter(None, row))) < _filled(row)


def _shown(row: Row) -> str:
    return f"“{' | '.join(row)[:80]}”"
