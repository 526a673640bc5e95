"""What PDFium finds on each page: runs of text, with their places and sizes."""

import math
import re
import threading
import zlib
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from ctypes import c_double
from dataclasses import dataclass
from typing import Any

import pypdfium2
from pypdfium2 import raw

from masthead.adapters.documents.limits import UNPACKED_LIMIT, TooLarge, check_text_size
from masthead.adapters.documents.pdf.rules import Rules, rules_of

PAGE_LIMIT = 300
GUTTER = 0.9  # of the text's size; a wider gap is more than a space between words

_SPARSE = 20  # characters: a page number or a scanner's stamp is no text
_LARGEST_RISE = 12  # points from a baseline to a line that strikes it out
_LONGEST_LINE = 400  # letters
_STREAM = re.compile(rb">>\s*stream\r?\n")
_LINE_END_HYPHENS = "\x02\ufffe\xad\u2010"  # as PDFium reports them

_reading = threading.Lock()  # PDFium is not safe for threads


@dataclass
class Span:
    """In points, with `baseline` counted down the page as the text is read."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    raised: bool = False
    after_a_rule: bool = False  # a table's line stands between it and the text on its left


def pages_of(data: bytes) -> list[list[Span]]:
    """Raises ValueError with the cause. One scanned page refuses the file, or the panel would judge on part of it."""
    _check_streams(data)
    try:
        with _reading, closing(pypdfium2.PdfDocument(data)) as pdf:
            if len(pdf) > PAGE_LIMIT:
                raise TooLarge(f"it has {len(pdf):,} pages, and the limit is {PAGE_LIMIT}")
            texts, size = [], 0
            for number, page in enumerate(pdf, 1):
                texts.append((text := page.get_textpage(), page))
                check_text_size(size := size + text.count_chars())
                if text.count_chars() < _SPARSE and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                    raise ValueError(f"page {number} is a scanned image with no text, and needs OCR or taking out")
            return [_spans(text, rules_of(page)) for text, page in texts]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise ValueError("it is encrypted, and needs saving without a password") from error
        raise ValueError("it is damaged, or not a PDF") from error


def _check_streams(data: bytes) -> None:
    """PDFium would unpack a gigabyte. It leaves pictures, fonts' unused parts and attached files alone."""
    total = 0
    for stream in _STREAM.finditer(data):
        described = data[max(0, stream.start() - 500) : stream.start()].rpartition(b"obj")[2]
        if not re.search(rb"/Subtype\s*/Image|/EmbeddedFile|/Length1", described):
            with suppress(zlib.error):
                content = memoryview(data)[stream.end() : data.find(b"endstream", stream.end())]
                total += (size := len(zlib.decompressobj().decompress(content, UNPACKED_LIMIT + 1)))
                if size > UNPACKED_LIMIT or total > 10 * UNPACKED_LIMIT:
                    raise TooLarge(f"it unpacks to more than {UNPACKED_LIMIT:,} bytes. Split it into smaller files")


def _spans(text: Any, rules: Rules) -> list[Span]:
    """Only text that runs the way most of the page does, which leaves out a watermark or a stamp in the margin."""
    letters = list(_letters(text))
    angles = Counter(angle for angle, _ in letters)
    upright = max(angles, key=angles.__getitem__, default=0)
    spans: list[Span] = []
    for letter in _not_struck([letter for angle, letter in letters if abs(angle - upright) <= 5], rules):
        last = spans[-1] if spans and _adjoins(spans[-1], letter) else None
        clear_from = last.right if last else letter.left - GUTTER * letter.size
        letter.after_a_rule = letter.left - clear_from > 1 and rules.part(clear_from, letter.left, letter.baseline)
        if last and not letter.after_a_rule:
            last.text += letter.text
            last.left, last.right = min(last.left, letter.left), max(last.right, letter.right)
        else:
            spans.append(letter)
    for span in spans:  # PDFium gives a letter beyond the basic plane in two halves
        span.text = span.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return spans


def _not_struck(letters: list[Span], rules: Rules) -> list[Span]:
    """A line that strikes words out is about as long as they are, unlike a chart's line that crosses a label."""
    by_height = sorted(letters, key=lambda letter: letter.baseline)
    baselines = [letter.baseline for letter in by_height]
    struck: set[int] = set()
    for rule in rules.across:
        near = by_height[bisect(baselines, rule.place) : bisect(baselines, rule.place + _LARGEST_RISE)][:_LONGEST_LINE]
        crossed = [
            letter
            for letter in near
            if 0.15 < (letter.baseline - rule.place) / letter.size < 0.5
            and rule.start < (letter.left + letter.right) / 2 < rule.end
        ]
        if sum(letter.right - letter.left for letter in crossed) > 0.7 * (rule.end - rule.start):
            struck.update(map(id, crossed))
    return [letter for letter in letters if id(letter) not in struck]


def _letters(text: Any) -> Iterator[tuple[int, Span]]:
    """Each with its angle, and with the space before it."""
    page, box, matrix, x, y = text.raw, raw.FS_RECTF(), raw.FS_MATRIX(), c_double(), c_double()
    space = ""
    for index in range(text.count_chars()):
        letter = chr(min(raw.FPDFText_GetUnicode(page, index), 0x10FFFF))
        if letter.isspace() or letter == "\0":
            space = " "
            continue
        raw.FPDFText_GetLooseCharBox(page, index, box)
        raw.FPDFText_GetMatrix(page, index, matrix)
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        size = abs(raw.FPDFText_GetFontSize(page, index)) * math.hypot(matrix.c, matrix.d)
        angle = math.atan2(matrix.b, matrix.a)
        across, up = math.cos(angle), math.sin(angle)
        left, right = sorted((box.left * across + box.bottom * up, box.right * across + box.top * up))
        baseline = x.value * up - y.value * across
        if size > 0 and math.isfinite(size + left + right + baseline):
            shown = space + ("-" if letter in _LINE_END_HYPHENS else letter)
            yield round(math.degrees(angle)), Span(shown, left, right, baseline, size)
        space = ""


def _adjoins(span: Span, letter: Span) -> bool:
    gap = max(letter.left - span.right, span.left - letter.right)
    alike = abs(letter.baseline - span.baseline) + abs(letter.size - span.size) < 0.1 * span.size
    return alike and gap < GUTTER * span.size
