"""Spans as lines across a page, without the heads and feet that run from page to page."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from masthead.adapters.documents.pdf.spans import GUTTER, Span

BULLET = re.compile(r"(?:[•◦▪■●○‣·*–\ue000-\uf8ff-]|\(?\d{1,2}[.)])(?: |$)")

_EDGE = 3  # lines that a head or a foot may have
_APART = 1.8  # of the text's size, from a head or a foot to the nearest line
_ALIGNED = 6  # lines that begin at one place, which make it a column's margin
_NUMBER = re.compile(r"\d{1,4}")
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:page )?(?:\d{1,3}|[ivx]{1,5})(?: ?(?:/|of) ?\d{1,3})?[-–— ]*", re.IGNORECASE)


@dataclass(frozen=True)
class Cell:
    """Words on one line with no gutter between them."""

    html: str
    left: float
    right: float
    baseline: float
    size: float


Line = list[Cell]


def lines_of(spans: list[Span]) -> list[Line]:
    _seat_small_type(spans)
    rows: list[list[Span]] = []
    for span in sorted(spans, key=lambda span: span.baseline):
        if not rows or span.baseline - rows[-1][0].baseline > 0.25 * span.size:
            rows.append([])
        rows[-1].append(span)
    margins = {left for left, count in Counter(round(span.left) for span in spans).items() if count >= _ALIGNED}
    return [list(_cells(sorted(row, key=lambda span: span.left), margins)) for row in rows]


def text_of(line: Line) -> str:
    return " ".join(cell.html for cell in line)


def body_size(cells: Iterable[Cell]) -> float:
    sizes = Counter[float]()
    for cell in cells:
        sizes[round(cell.size, 1)] += len(cell.html)
    return max(sizes, key=sizes.__getitem__, default=0)


def without_running_lines(pages: Sequence[list[Line]]) -> list[list[Line]]:
    """A running line stands apart at a page's edge, and another page has it there too, but for the page's number."""
    size = body_size(cell for page in pages for line in page for cell in line)
    edges = [[*_edge(page, size), *_edge(page[::-1], size)] for page in pages]
    found_on = defaultdict(set)
    for number, lines in enumerate(edges):
        for mark in (mark for line in lines for mark in _marks(line, number)):
            found_on[mark].add(number)

    def runs(line: Line, number: int) -> bool:
        """A full page may leave no gap above a foot that stands apart on the others."""
        if line in edges[number] and _PAGE_NUMBER.fullmatch(text_of(line)):
            return True
        is_outer = line in pages[number][:_EDGE] or line in pages[number][-_EDGE:]
        return is_outer and any(len(found_on[mark]) > 1 for mark in _marks(line, number))

    return [[line for line in page if not runs(line, number)] for number, page in enumerate(pages)]


def _edge(lines: list[Line], size: float) -> list[Line]:
    """The first few lines, up to the last wide gap among them."""
    ends = (
        count
        for count in range(1, min(_EDGE + 1, len(lines)))
        if abs(lines[count][0].baseline - lines[count - 1][0].baseline) > _APART * size
    )
    return [line for line in lines[: max(ends, default=0)] if line[0].size < 1.15 * size]


def _marks(line: Line, page: int) -> Iterator[tuple[int, str]]:
    """What it would share with its like on another page. Of a line in several parts, the page's number is enough."""
    height = round(line[0].baseline / 4)
    yield height, text_of(line)
    for cell in line if len(line) <= _EDGE else ():
        for number in _NUMBER.finditer(cell.html[:200]):
            yield height, f"{cell.html[: number.start()]}<{int(number[0]) - page}>{cell.html[number.end() :]}"


def _seat_small_type(spans: list[Span]) -> None:
    """A raised or lowered span joins the line of the larger one that it touches."""
    ordered = sorted(spans, key=lambda span: span.baseline)
    baselines = [span.baseline for span in ordered]
    for span in (span for span in ordered if len(span.text) < 12):
        first, last = (bisect_left(baselines, span.baseline + reach * span.size) for reach in (-0.5, 1))
        for host in ordered[first:last][:100]:
            rise, gap = host.baseline - span.baseline, max(span.left - host.right, host.left - span.right)
            smaller = span.size < 0.9 * host.size and gap < 0.6 * host.size
            if smaller or (abs(gap) < 0.1 * host.size and 0.2 < rise / host.size < 0.6 and len(host.text) > 3):
                span.baseline, span.raised = host.baseline, rise > 0.15 * host.size
                break


def _cells(row: list[Span], margins: set[int]) -> Iterator[Cell]:
    spans, stretched = [row[0]], [span for span in _after_stretched_spaces(row) if round(span.left) not in margins]
    for span in row[1:]:
        after_bullet = len(spans) == 1 and BULLET.fullmatch(spans[0].text.strip()) and span.left - spans[0].right < 30
        is_apart = span.left - spans[-1].right >= GUTTER * _main(spans).size
        if span.after_a_rule or (is_apart and not after_bullet and span not in stretched):
            yield _cell(spans)
            spans = []
        if not (spans and span.text.strip() == spans[-1].text.strip() and span.left - spans[-1].left < 1):  # false bold
            spans.append(span)
    yield _cell(spans)


def _after_stretched_spaces(row: list[Span]) -> list[Span]:
    """Justified prose has equal gaps between single words, and some begin with a small letter."""
    gaps = [(before, after) for before, after in pairwise(row) if after.left - before.right > 0.5 * after.size]
    found = []
    for (first, second), (third, fourth) in pairwise(gaps):
        words = [span.text.strip() for span in (first, second, third, fourth)]
        are_equal = abs((second.left - first.right) - (fourth.left - third.right)) < 0.05 * second.size
        is_prose = any(word[0].islower() for word in words) and len(set(words)) > 1
        if are_equal and is_prose and not any(" " in word for word in words):
            found += [second, fourth]
    return found


def _cell(spans: list[Span]) -> Cell:
    html, right = "", spans[0].left
    for span in spans:
        text = escape(span.text.strip(), quote=False)
        html += " " if span.left - right > 0.15 * span.size else ""
        html += f"<sup>{text}</sup>" if span.raised else text
        right = max(right, span.right)
    main = _main(spans)
    return Cell(html, spans[0].left, right, main.baseline, main.size)


def _main(spans: list[Span]) -> Span:
    return max(spans, key=lambda span: len(span.text))
