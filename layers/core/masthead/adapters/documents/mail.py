"""A saved mail: its headers, and its body as HTML. Nothing that it links to is fetched."""

import datetime as dt
import email
import email.policy
import re
from contextlib import suppress
from dataclasses import dataclass
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime

from markdown_it import MarkdownIt

from masthead.adapters.documents.html_text import limited_blocks_from_html
from masthead.adapters.documents.limits import check_markdown_size
from masthead.domain.articles.documents import Block, Document

PART_LIMIT = 500
_LINE_LIMIT = 500_000  # with its attachments
_HEADER_LIMIT = 2_000  # characters
_LABELLED_LINE = re.compile(r"^([> ]*)(?=[^\W\d][\w-]{0,15} ?: )", re.MULTILINE)


@dataclass(frozen=True)
class Mail:
    subject: str
    sender: str  # a name, or nothing
    address: str  # the sender's
    sent: dt.datetime | None
    html: str
    headers: dict[str, str]  # by their names in lower case
    attached: "Mail | None"  # the first mail that is attached to this one
    files: tuple[str, ...]  # the names of its other attachments


def read_mail(data: bytes) -> Mail:
    """Raises ValueError, with the cause."""
    if data.lower().count(b"\ncontent-type:") > PART_LIMIT:
        raise ValueError(f"it has more than {PART_LIMIT} parts")
    if data.count(b"\n") > _LINE_LIMIT:
        raise ValueError(f"it has more than {_LINE_LIMIT:,} lines")
    try:
        # The older parser: the newer one raises on some malformed headers, and takes minutes over others.
        message = email.message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.compat32)
        if "from" not in message:
            raise ValueError("it is not a mail, since it has no sender. Save the message as an .eml file")
        return _mail(message)
    except RecursionError as error:
        raise ValueError("its parts are nested too deeply") from error


def mail_document(data: bytes) -> Document:
    """All that a mail says, and who said it. Raises ValueError, with the cause."""
    mail = read_mail(data)
    author = mail.sender or mail.address
    blocks = limited_blocks_from_html(mail.html) + limited_blocks_from_html(mail.attached.html if mail.attached else "")
    unread = (Block(kind="heading", sentences=(f"Attached, and not read: {name}",)) for name in mail.files)
    return Document(
        title=mail.subject or "No subject",
        publisher=author,
        author=author,
        published=mail.sent.date() if mail.sent else None,
        blocks=(*blocks, *unread) if blocks else (),
    )


def _mail(message: Message) -> Mail:
    raw = {name.lower(): _raw(value) for name, value in reversed(list(message.raw_items()))}
    name, address = next(iter(getaddresses([raw.get("from", "")])), ("", ""))
    parts = _parts(message)
    attached = (part.get_payload(0) for part in parts if part.is_multipart())
    return Mail(
        subject=_decoded(raw.get("subject", "")),
        sender=_decoded(name),
        address=address,
        sent=_date(raw.get("date", "")),
        html=_body([part for part in parts if part.get_content_disposition() != "attachment"]),
        headers=raw,
        files=tuple(
            _decoded(_raw(part.get_filename("a file")))
            for part in parts
            if part.get_content_disposition() == "attachment" and not part.is_multipart()
        ),
        attached=next((_mail(inner) for inner in attached if isinstance(inner, Message)), None),
    )


def _parts(message: Message) -> list[Message]:
    """Its own parts. An attached mail is one part."""
    if message.get_content_maintype() == "multipart" and message.is_multipart():
        return [part for child in message.get_payload() if isinstance(child, Message) for part in _parts(child)]
    if message.is_multipart() and message.get_content_type() != "message/rfc822":
        return []  # a delivery report
    return [message]


def _body(parts: list[Message]) -> str:
    if html := [_text(part) for part in parts if part.get_content_type() == "text/html"]:
        return "".join(html)
    text = "\n\n".join(_text(part) for part in parts if part.get_content_type() == "text/plain")
    check_markdown_size(text)
    # Markdown grew out of plain mail, and reads its wrapped lines, lists and quotations.
    markdown = MarkdownIt(options_update={"html": False}).disable(["code", "lheading", "emphasis", "autolink"])
    return str(markdown.render(_LABELLED_LINE.sub(r"\1\n\1", text)))


def _text(part: Message) -> str:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return ""
    try:
        return data.decode(part.get_content_charset("utf-8").replace("iso-8859-1", "cp1252"), errors="replace")
    except (LookupError, ValueError):
        return data.decode(errors="replace")


def _raw(header: str) -> str:
    """On one line. Bytes outside ASCII are taken for UTF-8."""
    return " ".join(header[:_HEADER_LIMIT].encode(errors="surrogateescape").decode(errors="replace").split())


def _decoded(header: str) -> str:
    with suppress(MessageError, LookupError, ValueError):
        header = str(make_header(decode_header(header)))
    return " ".join(header.split())


def _date(header: str) -> dt.datetime | None:
    try:
        sent = parsedate_to_datetime(header)
        return sent.replace(tzinfo=sent.tzinfo or dt.UTC).astimezone(dt.UTC)
    except (ValueError, OverflowError):
        return None
