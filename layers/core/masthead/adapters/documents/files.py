"""A user's own file as a Document. The libraries for PDF, Word and Excel are slow to import, so that is done late."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from bs4.dammit import EncodingDetector

from masthead.adapters.documents.decoding import decoded
from masthead.adapters.documents.html_text import limited_blocks_from_html
from masthead.adapters.documents.limits import FILE_LIMIT, PACKED_FILE_LIMIT, check_text_size
from masthead.adapters.documents.mail import mail_document
from masthead.adapters.documents.plain import blocks_from_markdown, blocks_from_text
from masthead.adapters.documents.tables import Table
from masthead.adapters.documents.tabular import blocks_from_csv, blocks_from_json, csv_tables
from masthead.domain.articles.documents import Block, Document
from masthead.domain.errors import MastheadError

PACKED = (".docx", ".eml", ".pdf", ".xlsm", ".xlsx")
TABLES = (".csv", ".tsv", ".xlsm", ".xlsx")
READABLE = {*PACKED, *TABLES, ".htm", ".html", ".json", ".jsonl", ".markdown", ".md", ".srt", ".txt", ".vtt"}

_NOT_READ = {  # by how they begin
    b"{\\rtf": "it is an RTF file. Save it as .docx or as plain text",
    b"\xd0\xcf\x11\xe0": "it is an older Office file, or has a password. Save it as .docx, .xlsx or .eml, with none",
}
_TERMINAL_CODES = re.compile(r"\x1b\[[\d;]*m|\x00")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_FENCED = re.compile(r"```\w*\n(.*)\n```", re.DOTALL)


def read_document(path: Path, name: str = "") -> Document:
    """The file's name is its publisher, and its title too unless it gives one."""
    with _naming(path):
        return _document(name or path.name, _read_bytes(path, _limit(path)))


def document_from(name: str, data: bytes) -> Document:
    """As `read_document`, for a file that is not on this disk."""
    with _naming(name):
        return _document(name, _at_most(data, _limit(PurePath(name))))


def read_tables(path: Path) -> list[Table]:
    """Those of a CSV file or a workbook that have rows."""
    with _naming(path):
        data = _supported(_read_bytes(path, _limit(path)))
        if path.suffix.lower() in PACKED:
            from masthead.adapters.documents.office.excel import excel_tables

            tables = [table for sheet in excel_tables(data).values() for table in sheet]
        else:
            tables = csv_tables(_unpasted(_text(data)))
    return [table for table in tables if table.rows]


def read_text(path: Path, limit: int = FILE_LIMIT) -> str:
    with _naming(path):
        return _text(_supported(_read_bytes(path, limit)))


def _document(name: str, data: bytes) -> Document:
    suffix = PurePath(name).suffix.lower()
    if suffix == ".eml":
        mail = mail_document(data)
        document = Document(
            title=mail.title, publisher=name, author=mail.author, published=mail.published, blocks=mail.blocks
        )
    else:
        blocks = _blocks(suffix, _supported(data))
        title = blocks[0].sentences[0] if blocks and blocks[0].kind == "heading" and suffix not in TABLES else name
        document = Document(title=title, publisher=name, blocks=blocks)
    if not document.blocks:
        raise ValueError("it has no text in it. Give a file that has")
    check_text_size(len(document.model_dump_json().encode()))
    return document


def _blocks(suffix: str, data: bytes) -> tuple[Block, ...]:
    match suffix:
        case ".pdf":
            from masthead.adapters.documents.pdf.text import blocks_from_pdf

            return blocks_from_pdf(data)
        case ".docx":
            from masthead.adapters.documents.office.word import blocks_from_word

            return blocks_from_word(data)
        case ".xlsx" | ".xlsm":
            from masthead.adapters.documents.office.excel import blocks_from_excel

            return blocks_from_excel(data)
        case ".htm" | ".html":  # all of it: picking out its article could drop the very table that the user means
            return limited_blocks_from_html(
                _unpasted(_text(data, EncodingDetector.find_declared_encoding(data, is_html=True)))
            )
        case ".csv" | ".tsv":
            return blocks_from_csv(_unpasted(_text(data)))
        case ".json" | ".jsonl":
            return blocks_from_json(_unpasted(_text(data)))
        case ".md" | ".markdown":
            return blocks_from_markdown(_unpasted(_text(data)))
        case _:
            return blocks_from_text(_unpasted(_text(data)))


def _supported(data: bytes) -> bytes:
    for start, cause in _NOT_READ.items():
        if data.startswith(start):
            raise ValueError(cause)
    return data


def _text(data: bytes, declared: str | None = None) -> str:
    text = decoded(data, declared)
    if data.startswith((b"PK\3\4", b"%PDF-")) or len(_CONTROL.findall(text[:2_000])) > 2 + len(text[:2_000]) / 100:
        raise ValueError("it is not text. A PDF, Word or Excel file is read if its name ends in .pdf, .docx or .xlsx")
    return text


def _unpasted(text: str) -> str:
    """Without what copying leaves behind: a terminal's colours, or a chat's fence around the whole."""
    text = _TERMINAL_CODES.sub("", text)
    fenced = _FENCED.fullmatch(text.strip())
    return fenced[1] if fenced and "```" not in fenced[1] else text


def _limit(path: PurePath) -> int:
    return PACKED_FILE_LIMIT if path.suffix.lower() in PACKED else FILE_LIMIT


def _read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return _at_most(file.read(limit + 1), limit)
    except OSError as error:
        raise ValueError(f"{error.strerror}. Give the path of a file") from error


def _at_most(data: bytes, limit: int) -> bytes:
    if len(data) > limit:
        raise ValueError(f"it is larger than {limit:,} bytes. Split it into smaller files")
    return data


@contextmanager
def _naming(file: Path | str) -> Iterator[None]:
    try:
        yield
    except ValueError as cause:
        raise MastheadError(f"Cannot read {file}: {cause}.") from cause
