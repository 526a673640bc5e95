"""How much a file may hold. Each reader checks as early as it can, so that a refusal is quick."""

from collections.abc import Iterable

from masthead.domain.articles.documents import Block
from masthead.ports import ITEM_LIMIT

FILE_LIMIT = 5_000_000  # bytes
PACKED_FILE_LIMIT = 25_000_000  # bytes of a PDF, Word, Excel or mail file, which may hold pictures
UNPACKED_LIMIT = 10_000_000  # bytes of markup in a Word or Excel file, or in one stream of a PDF
CELL_LIMIT = 50_000  # filled cells in a CSV file or a workbook
TAG_LIMIT = 100_000  # in HTML
LINE_LIMIT = 15_000  # lines with words, in Markdown or a plain mail


class TooLarge(ValueError):
    """Its message says which limit the file is past."""


def check_text_size(size: int) -> None:
    if size > ITEM_LIMIT:
        raise TooLarge(f"it comes to more than {ITEM_LIMIT:,} bytes of text. Split it into smaller files")


def check_cells(cells: int) -> None:
    if cells > CELL_LIMIT:
        raise TooLarge(f"it has more than {CELL_LIMIT:,} cells. Split it into smaller files")


def check_markdown_size(markdown: str) -> None:
    check_text_size(len(markdown) // 2)  # up to half may be markup
    if sum(1 for line in markdown.splitlines() if line.strip()) > LINE_LIMIT:
        raise TooLarge(f"it has more than {LINE_LIMIT:,} lines. Split it into smaller files")


def limited(blocks: Iterable[Block]) -> tuple[Block, ...]:
    """Stops reading at the limit."""
    kept, size = [], 0
    for block in blocks:
        check_text_size(size := size + len(block.model_dump_json().encode()))
        kept.append(block)
    return tuple(kept)
