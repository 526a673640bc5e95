"""A PDF as paragraphs and tables, which are then read as any HTML is."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

from masthead.adapters.documents.html_text import limited_blocks_from_html
from masthead.adapters.documents.pdf.lines import BULLET, Line, body_size, lines_of, text_of, without_running_lines
from masthead.adapters.documents.pdf.regions import Column, Grid, regions
from masthead.adapters.documents.pdf.spans import pages_of
from masthead.adapters.documents.plain import SPEAKER
from masthead.domain.articles.documents import Block
from masthead.domain.articles.words import UNSPACED

_WORD = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*")
_BROKEN = re.compile(r"([\w-]{1,40})-\n(\w{1,40})")
_BETWEEN_UNSPACED = re.compile(rf"(?<=[{UNSPACED}、。，])\n(?=[{UNSPACED}])")
_FINISHED = re.compile(r"[.!?:。！？][\"”’)]*(?:<sup>[^<]*</sup>)?$")
_UNFINISHED = re.compile(r"(?:[-,]| (?:a|an|the|and|or|not|is|was|at|by|for|from|in|of|to|with))$")
_CAPTION = re.compile(r"(?:Table|Figure|Fig\.|Source|Note)\b ?\d*[.:]")
_OPENS_A_COMPOUND = re.compile("all|cross|full|half|high|long|low|non|one|self|short|third|three|two|well|year")
_ENDS_A_COMPOUND = re.compile("based|driven|facing|free|friendly|level|party|quarter|term|time|up|year")


@dataclass
class _Paragraph:
    lines: list[str]
    size: float
    reaches_margin: bool  # its last line

    @property
    def is_note(self) -> bool:
        return self.lines[0].startswith("<sup>") or bool(_CAPTION.match(self.lines[0]))


def blocks_from_pdf(data: bytes) -> tuple[Block, ...]:
    """Raises ValueError with the cause."""
    pages = without_running_lines([lines_of(spans) for spans in pages_of(data)])
    lines = [line for page in pages for line in page]
    words = set(_WORD.findall(_BROKEN.sub(" ", "\n".join(map(text_of, lines))).lower()))
    size = body_size(cell for line in lines for cell in line)
    parts = _parts([region for page in pages for region in regions(page)])
    return limited_blocks_from_html("".join(_html(part, size, words) for part in parts))


def _parts(in_order: Sequence[Column | Grid]) -> list[_Paragraph | Grid]:
    """A paragraph that a column or a page cuts off is finished before the footnotes and tables that came between."""
    columns = (region.lines for region in in_order if isinstance(region, Column))
    spacings = [_spacing(above, below) for lines in columns for above, below in pairwise(lines)]
    usual = min(mode(spacings), 2.4) if len(spacings) > 2 else 1.4
    parts: list[_Paragraph | Grid] = []
    for region in in_order:
        if isinstance(region, Grid):
            parts.append(region)
            continue
        first, *rest = _paragraphs(region.lines, usual)
        if cut := _cut_off(parts, first):
            cut.lines += first.lines
            cut.reaches_margin = first.reaches_margin
        else:
            parts.append(first)
        parts += rest
    return parts


def _cut_off(parts: list[_Paragraph | Grid], rest: _Paragraph) -> _Paragraph | None:
    for part in reversed(parts[-12:]):
        if isinstance(part, Grid):
            if not rest.lines[0][0].islower():
                return None
        elif part.size > 0.95 * rest.size and not part.is_note:
            return part if not _FINISHED.search(part.lines[-1]) and _runs_on(part, rest.lines[0], rest.size) else None
    return None


def _paragraphs(lines: list[Line], usual_spacing: float) -> Iterator[_Paragraph]:
    left, right = min(line[0].left for line in lines), max(line[-1].right for line in lines)
    paragraph = None
    for above, line in pairwise([lines[0], *lines]):
        text, size = text_of(line), line[0].size
        is_near = _spacing(above, line) < 1.2 * usual_spacing
        if paragraph and not (
            _runs_on(paragraph, text, size)
            and (is_near or (text[0].islower() and not _FINISHED.search(paragraph.lines[-1])))
        ):
            yield paragraph
            paragraph = None
        paragraph = paragraph or _Paragraph([], size, reaches_margin=False)
        paragraph.lines.append(text)
        paragraph.reaches_margin = line[-1].right - left > 0.7 * (right - left) and len(text) > 25
    if paragraph:
        yield paragraph


def _runs_on(paragraph: _Paragraph, text: str, size: float) -> bool:
    """A line that stops well short of the margin was ended by its writer, unless the next one plainly goes on."""
    if abs(size - paragraph.size) > 0.05 * size or text.startswith("<sup>"):
        return False
    if BULLET.match(text) or SPEAKER.match(text):
        return False
    return paragraph.reaches_margin or text[0].islower() or _UNFINISHED.search(paragraph.lines[-1]) is not None


def _spacing(above: Line, below: Line) -> float:
    return round((below[0].baseline - above[0].baseline) / below[0].size, 1)


def _html(part: _Paragraph | Grid, size: float, words: Set[str]) -> str:
    if isinstance(part, Grid):
        rows = ("".join(f"<td>{_joined(cell, words)}</td>" for cell in row) for row in part.rows)
        return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"
    text = _joined(part.lines, words)
    if part.size > 1.15 * size and len(part.lines) <= 3 and not text.endswith("."):
        return f"<h2>{text}</h2>"
    return f"<li>{text[bullet.end() :]}</li>" if (bullet := BULLET.match(text)) else f"<p>{text}</p>"


def _joined(lines: list[str], words: Set[str]) -> str:
    text = _BROKEN.sub(lambda broken: _mended(broken[1], broken[2], words), "\n".join(lines))
    return _BETWEEN_UNSPACED.sub("", text).replace("\n", " ")


def _mended(start: str, end: str, words: Set[str]) -> str:
    """A word that a line's end broke at a hyphen is spelt as it is elsewhere in the document."""
    whole, compound = start + end, f"{start}-{end}"
    if compound.lower() in words or not (start.isalpha() and end.isalpha() and start.isupper() == end[0].isupper()):
        return compound
    if whole.lower() in words:
        return whole
    if end in ("and", "or"):
        return f"{start}- {end}"
    are_words = min(len(start), len(end)) > 2 and {start.lower(), end} <= words
    is_usual = _OPENS_A_COMPOUND.fullmatch(start.lower()) or _ENDS_A_COMPOUND.fullmatch(end)
    return compound if are_words or is_usual else whole
