"""A page in the order that it is read. Lines that share a gutter are columns of prose, or else a table."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from masthead.adapters.documents.pdf.lines import Line, text_of

_PROSE_LINE = 22  # characters; the usual line of a narrow column has more
_DEEPEST = 12  # regions within regions
_MOST_GUTTERS = 40  # that are tried on a page


@dataclass(frozen=True)
class Column:
    lines: list[Line]


@dataclass(frozen=True)
class Grid:
    """A table's rows. Each cell is its lines."""

    rows: list[list[list[str]]]


class _Run(NamedTuple):
    """Lines that do not cross a gutter."""

    gutter: float
    start: int
    end: int


def regions(lines: list[Line], depth: int = 0) -> Iterator[Column | Grid]:
    if not lines:
        return
    runs = list(_runs(lines)) if depth < _DEEPEST else []
    columns = [run for run in runs if _are_columns(*_sides(lines[run.start : run.end], run.gutter))]
    if columns:
        edge, start, end = max(columns, key=lambda run: run.end - run.start)
        middle = [region for side in _sides(lines[start:end], edge) for region in regions(side, depth + 1)]
    elif tables := [table for run in runs if (table := _table_within(lines, *run))]:
        _, start, end = max(tables, key=lambda run: run.end - run.start)
        middle = [_grid(lines[start:end])]
    else:
        yield Column(lines)
        return
    yield from regions(lines[:start], depth + 1)
    yield from middle
    yield from regions(lines[end:], depth + 1)


def _runs(lines: list[Line]) -> Iterator[_Run]:
    margin = min(line[0].left for line in lines)
    edges = sorted({cell.left // 2 * 2 - 4 for line in lines for cell in line if cell.left > margin + 10})
    for edge in edges[:: 1 + len(edges) // _MOST_GUTTERS]:
        start = 0
        for crossing, run in groupby(any(cell.left < edge < cell.right for cell in line) for line in lines):
            end = start + len(list(run))
            if not crossing and end - start > 1:
                yield _Run(edge, start, end)
            start = end


def _sides(lines: list[Line], edge: float) -> tuple[list[Line], list[Line]]:
    left = ([cell for cell in line if cell.left < edge] for line in lines)
    right = ([cell for cell in line if cell.left >= edge] for line in lines)
    return list(filter(None, left)), list(filter(None, right))


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    """Both have lines as long as prose has, they stand side by side, and a sentence runs on from line to line."""
    if (
        not left
        or not right
        or right[0][0].baseline > left[-1][0].baseline
        or left[0][0].baseline > right[-1][0].baseline
    ):
        return False
    if any(median(max(len(cell.html) for cell in line) for line in side) < _PROSE_LINE for side in (left, right)):
        return False
    return any(text_of(below)[0].islower() and text_of(above)[-1] != "." for above, below in pairwise(left))


def _table_within(lines: list[Line], edge: float, start: int, end: int) -> _Run | None:
    """From the first line with something on each side of the gutter to the last, and what wraps round those."""
    split = [number for number in range(start, end) if lines[number][0].left < edge <= lines[number][-1].left]
    if len(split) < 2:
        return None
    first, last = split[0], split[-1]
    while first > start and _gap(lines[first - 1], lines[first]) < 0.9:
        first -= 1
    while last + 1 < end and _gap(lines[last], lines[last + 1]) < 1.4 and _wraps(lines[last + 1], lines[split[0]]):
        last += 1
    return _Run(edge, first, last + 1)


def _grid(lines: list[Line]) -> Grid:
    """Where rows are padded, lines that lie closer are one row."""
    columns = _columns(lines)
    gaps = [_gap(above, below) for above, below in pairwise(lines)]
    padding = max((gap for gap, line in zip(gaps, lines[1:], strict=True) if len(line) > 1), default=0)
    rows: list[list[list[str]]] = []
    for gap, line in zip([float("inf"), *gaps], lines, strict=True):
        is_short = len(line) < len(columns) or all(cell.html[0].islower() for cell in line)
        is_closer = gap < padding - 0.15 and (is_short or not (rows and rows[-1][0]))
        if not (gap < 0.9 or (gap < 1.4 and (is_closer or (is_short and _wraps(line, lines[0]))))):
            rows.append([[] for _ in columns])
        for cell in line:
            rows[-1][next((n for n, (_, right) in enumerate(columns) if cell.left < right), -1)].append(cell.html)
    return Grid(rows)


def _columns(lines: list[Line]) -> list[tuple[float, float]]:
    """Each one's left and right. The fullest lines are taken first, and a cell that spans columns has no say."""
    columns: list[tuple[float, float]] = []
    for cell in (cell for line in sorted(lines, key=len, reverse=True) for cell in line):
        match [column for column in columns if column[0] < cell.right and cell.left < column[1]]:
            case []:
                columns.append((cell.left, cell.right))
            case [(left, right)]:
                columns[columns.index((left, right))] = min(left, cell.left), max(right, cell.right)
    return sorted(columns)


def _gap(above: Line, below: Line) -> float:
    return (below[0].baseline - above[0].baseline) / below[0].size


def _wraps(line: Line, header: Line) -> bool:
    return all(cell.html[0].islower() for cell in line) or (len(line) == 1 and line[0].left > header[0].right)
