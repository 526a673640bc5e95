"""What PDFium finds on each page: runs of text, with their places and sizes."""

import math
import re
import threading
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from ctypes import c_double
from dataclasses import dataclass
from typing import Any

import pypdfium2
from pypdfium2 import raw

from masthead.adapters.documents.limits import UNPACKED_LIMIT, TooLarge, check_text_size

PAGE_LIMIT = 300
GUTTER = 0.9  # of the text's size; a wider gap is more than a space between words

_SPARSE = 20  # characters: a page number or a scanner's stamp is no text
_STREAM = re.compile(rb">>\s*stream\r?\n")
_LINE_END_HYPHENS = "\x02\ufffe\xad"  # as PDFium reports them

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


def pages_of(data: bytes) -> list[list[Span]]:
    """Raises ValueError with the cause. One scanned page refuses the file, or the panel would judge on part of it."""
    _check_streams(data)
    try:
        with _reading, closing(pypdfium2.PdfDocument(data)) as pdf:
            if len(pdf) > PAGE_LIMIT:
                raise TooLarge(f"it has {len(pdf):,} pages, and the limit is {PAGE_LIMIT}")
            texts, size = [], 0
            for number, page in enumerate(pdf, 1):
                texts.append(text := page.get_textpage())
                check_text_size(size := size + text.count_chars())
                if text.count_chars() < _SPARSE and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                    raise ValueError(f"page {number} is a scanned image with no text, and needs OCR or taking out")
            return [_spans(text) for text in texts]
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


def _spans(text: Any) -> list[Span]:
    """Only text that runs the way most of the page does, which leaves out a watermark or a stamp in the margin."""
    letters = list(_letters(text))
    angles = Counter(angle for angle, _ in letters)
    upright = max(angles, key=angles.__getitem__, default=0)
    spans: list[Span] = []
    for angle, letter in letters:
        if abs(angle - upright) > 5:
            continue
        if spans and _adjoins(last := spans[-1], letter):
            last.text += letter.text
            last.left, last.right = min(last.left, letter.left), max(last.right, letter.right)
        else:
            spans.append(letter)
    for span in spans:  # PDFium gives a letter beyond the basic plane in two halves
        span.text = span.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return spans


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
