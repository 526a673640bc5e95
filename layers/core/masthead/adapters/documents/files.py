"""A user's own file as a Document."""

import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from markdown_it import MarkdownIt

from masthead.adapters.documents.html_text import blocks_from_html
from masthead.adapters.documents.tabular import blocks_from_csv, blocks_from_json
from masthead.domain.articles.documents import Block, Document
from masthead.domain.articles.sentences import split_sentences
from masthead.domain.errors import MastheadError
from masthead.domain.evidence.manuscript import without_front_matter
from masthead.ports import ITEM_LIMIT

FILE_LIMIT = 5_000_000  # bytes
PDF_LIMIT = 25_000_000

_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])\s+")
_SPEAKER = re.compile(r"\s*[A-Z][\w .'-]{0,30}: ")
_TERMINAL_CODES = re.compile(r"\x1b\[[\d;]*m|\x00")
_FENCED = re.compile(r"\s*```\w*\n(.*)\n```\s*", re.DOTALL)
_NOTE = re.compile(r"\[\^[\w-]+\]:?")  # a footnote's mark in Markdown; the note itself stays
_WRAPPED = 45  # characters; a shorter line was ended by its writer, not by the margin


def read_document(path: Path) -> Document:
    """The file's name is its publisher, and its title too unless it gives one."""
    suffix = path.suffix.lower()
    try:
        blocks = _from_pdf(path) if suffix == ".pdf" else _READERS.get(suffix, _from_text)(_unpasted(read_text(path)))
    except ValueError as cause:
        raise MastheadError(f"Cannot read {path}: {cause}.") from cause
    if not blocks:
        raise MastheadError(f"{path} has no text in it. Give a file that has.")
    title = blocks[0].sentences[0] if blocks[0].kind == "heading" else path.name
    document = Document(title=title, publisher=path.name, blocks=blocks)
    if len(document.model_dump_json().encode()) > ITEM_LIMIT:
        raise MastheadError(f"{path} comes to more than {ITEM_LIMIT:,} bytes of text. Split it into smaller files.")
    return document


def read_text(path: Path, limit: int = FILE_LIMIT) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(_read_bytes(path, limit)), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise MastheadError(f"{path} is not UTF-8 text. Save it as text in UTF-8.") from error


def _read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise MastheadError(f"Cannot read {path}: {error.strerror}. Give the path of a file.") from error
    if len(data) > limit:
        raise MastheadError(f"{path} is larger than {limit:,} bytes. Split it into smaller files.")
    return data


def _unpasted(text: str) -> str:
    """Without what copying leaves behind: a terminal's colours, or a chat's fence around the whole."""
    fenced = _FENCED.fullmatch(text := _TERMINAL_CODES.sub("", text))
    return fenced[1] if fenced and "```" not in fenced[1] else text


def _from_pdf(path: Path) -> tuple[Block, ...]:
    from masthead.adapters.documents.pdf import text_of_pdf  # late: pypdf is slow to import

    return _from_text(text_of_pdf(_read_bytes(path, PDF_LIMIT)))


def _from_markdown(markdown: str) -> tuple[Block, ...]:
    return blocks_from_html(
        MarkdownIt().enable(["table", "strikethrough"]).render(_NOTE.sub("", without_front_matter(markdown)))
    )


def _from_text(text: str) -> tuple[Block, ...]:
    blocks = (
        Block(kind="item", sentences=tuple(split_sentences(paragraph[bullet.end() :])))
        if (bullet := _BULLET.match(paragraph))
        else Block(sentences=tuple(split_sentences(paragraph)))
        for paragraph in _unwrapped(text)
    )
    return tuple(block for block in blocks if block.sentences)


def _unwrapped(text: str) -> Iterator[str]:
    lines: list[str] = []
    for line in text.splitlines():
        starts_afresh = not line.strip() or _BULLET.match(line) or _SPEAKER.match(line)
        if lines and (starts_afresh or (len(lines[-1]) < _WRAPPED and not line.lstrip()[0].islower())):
            yield " ".join(lines)
            lines = []
        lines.append(line)
    yield " ".join(lines)


_READERS: dict[str, Callable[[str], tuple[Block, ...]]] = {
    **dict.fromkeys((".csv", ".tsv"), blocks_from_csv),
    # All of a page's text: picking out its article could drop the very list or table that the user means.
    **dict.fromkeys((".htm", ".html"), blocks_from_html),
    **dict.fromkeys((".json", ".jsonl"), blocks_from_json),
    **dict.fromkeys((".markdown", ".md"), _from_markdown),
}
