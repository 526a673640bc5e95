"""A file, or some pasted text, as an article."""

from pathlib import Path
from typing import BinaryIO

from masthead.adapters.documents.files import document_from, read_document
from masthead.adapters.documents.limits import FILE_LIMIT
from masthead.adapters.sources.feeds import fields
from masthead.adapters.sources.mail.newsletter import MAIL_BYTES, newsletter
from masthead.domain.articles.addresses import local_address
from masthead.domain.articles.documents import Document
from masthead.domain.errors import MastheadError
from masthead.domain.ingest.entries import Entry

_PASTED = "Pasted text"


def entry_from_file(path: Path) -> Entry:
    if path.suffix.lower() == ".eml":
        return _saved_mail(path)
    document = read_document(path)
    return _entry("file", document, path.stem if document.title == path.name else document.title)


def entry_from_text(text: str) -> Entry:
    return _pasted(text.encode(errors="replace"))


def entry_from_stream(stream: BinaryIO) -> Entry:
    return _pasted(stream.read(FILE_LIMIT + 1))


def _saved_mail(path: Path) -> Entry:
    try:
        with path.open("rb") as file:
            entry = newsletter(file.read(MAIL_BYTES))
    except ValueError as cause:
        raise MastheadError(f"Cannot read {path.name}: {cause}.") from cause
    if not entry.whole_text:
        raise MastheadError(f"{path.name} has no text in it. Add its web version's link.")
    return entry


def _pasted(data: bytes) -> Entry:
    """It goes by its first line or sentence."""
    if not data.strip():
        raise MastheadError("There is no text to add. Paste the article's words.")
    document = document_from(_PASTED, data)
    return _entry("text", document, fields.opening(document.sentences[0].lstrip("# ")))


def _entry(kind: str, document: Document, title: str) -> Entry:
    """The same words added twice are one article."""
    return Entry(
        title=fields.line(title) or document.publisher,
        url=local_address(kind, document.text),
        publisher=document.publisher,
        whole_text=document.blocks,
    )
