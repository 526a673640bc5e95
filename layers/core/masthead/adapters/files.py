"""A user's own file as a Document."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from markdown_it import MarkdownIt

from masthead.adapters.html_text import blocks_from_html, page_from_html
from masthead.domain.documents import Block, Document
from masthead.domain.errors import MastheadError
from masthead.domain.manuscript import without_front_matter
from masthead.domain.sentences import split_sentences
from masthead.ports.web import Page

FILE_LIMIT = 5_000_000  # bytes

_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])\s+")
_SPEAKER = re.compile(r"\s*[A-Z][\w .'-]{0,30}: ")
_WRAPPED = 45  # characters; a shorter line was ended by its writer, not by the margin


def read_document(path: Path) -> Document:
    """The file's name stands for a title or a publisher that the file does not give."""
    page = _READERS.get(path.suffix.lower(), _from_text)(read_text(path))
    if not page.blocks:
        raise MastheadError(f"{path} has no text in it. Give a text, Markdown or HTML file that has.")
    return Document(title=page.title or path.name, publisher=page.publisher or path.name, blocks=page.blocks)


def read_text(path: Path, limit: int = FILE_LIMIT) -> str:
    try:
        if path.stat().st_size > limit:
            raise MastheadError(f"{path} is larger than {limit:,} bytes. Split it into smaller files.")
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise MastheadError(f"{path} is not UTF-8 text. Save it as text, Markdown or HTML in UTF-8.") from error
    except OSError as error:
        raise MastheadError(f"Cannot read {path}: {error.strerror}. Give the path of a file.") from error


def _from_html(html: str) -> Page:
    """All of its text: picking out the article could drop the very list or table that the user means."""
    page = page_from_html(html)
    return Page(page.title, page.publisher, blocks_from_html(html))


def _from_markdown(markdown: str) -> Page:
    blocks = blocks_from_html(MarkdownIt().enable("table").render(without_front_matter(markdown)))
    return Page(blocks[0].sentences[0] if blocks and blocks[0].kind == "heading" else "", "", blocks)


def _from_text(text: str) -> Page:
    blocks = (
        Block(kind="item", sentences=tuple(split_sentences(paragraph[bullet.end() :])))
        if (bullet := _BULLET.match(paragraph))
        else Block(sentences=tuple(split_sentences(paragraph)))
        for paragraph in _unwrapped(text)
    )
    return Page("", "", tuple(block for block in blocks if block.sentences))


def _unwrapped(text: str) -> Iterator[str]:
    lines: list[str] = []
    for line in text.splitlines():
        starts_afresh = not line.strip() or _BULLET.match(line) or _SPEAKER.match(line)
        if lines and (starts_afresh or (len(lines[-1]) < _WRAPPED and not line.lstrip()[0].islower())):
            yield " ".join(lines)
            lines = []
        lines.append(line)
    yield " ".join(lines)


_READERS: dict[str, Callable[[str], Page]] = {
    ".htm": _from_html,
    ".html": _from_html,
    ".markdown": _from_markdown,
    ".md": _from_markdown,
}
