"""A mail that was forwarded inline has its sender, date and subject in its body, in the forwarder's language."""

import datetime as dt
import re
from dataclasses import dataclass
from itertools import takewhile

from masthead.adapters.sources.dates import moment
from masthead.adapters.sources.mail.lines import Line

_FORWARD_SUBJECT = re.compile(r"\s*\[?(?:fwd?|wg|tr|rv|enc|vb|vs|vl|pd|doorst|i|転送|转发)\s*[:：]", re.IGNORECASE)
_MARKER = re.compile(r"\W*(?:begin )?forwarded message\W*", re.IGNORECASE)
_HEADER = re.compile(r"(?P<label>[^\W\d][\w -]{0,19}?) ?[:：] ?(?P<value>.*)")
_FROM = {"from", "von", "de", "da", "van", "från", "fra", "od", "差出人", "发件人"}
_DATE = {"date", "sent", "datum", "gesendet", "envoyé", "fecha", "enviado", "data", "inviato", "verzonden", "日付"}
_SUBJECT = {"subject", "betreff", "objet", "asunto", "assunto", "oggetto", "onderwerp", "ämne", "emne", "件名", "主题"}
_TO = {"to", "cc", "reply-to", "an", "antwort an", "à", "pour", "répondre à", "para", "a", "aan", "till", "宛先"}
_ADDRESS = re.compile(r"[\w.+-]{1,64}@[\w.-]+")


@dataclass(frozen=True)
class Original:
    sender: str  # a name, or nothing
    address: str
    subject: str
    sent: dt.datetime | None
    wrapping: list[Line]  # all that the forwarders added, the headers included


def original(subject: str, lines: list[Line]) -> Original | None:
    """The first sender's mail, however often it was passed on. A mail that merely quotes another is no forward."""
    found = None
    for at, line in enumerate(lines):
        if _label(line) not in _FROM:
            continue
        if not (_FORWARD_SUBJECT.match(subject) or (at and _MARKER.fullmatch(lines[at - 1].text))):
            continue
        start = at - len(list(takewhile(_is_header, reversed(lines[max(at - 8, 0) : at]))))
        end = at + len(list(takewhile(_is_header, lines[at : at + 8])))
        sender, subject, sent = (_value(lines[start:end], labels) for labels in (_FROM, _SUBJECT, _DATE))
        address = _ADDRESS.search(sender)
        name = re.split(r"[<\[]", sender)[0].strip("\"' ")
        if subject or sent:
            found = Original(name, address[0] if address else "", subject, moment(sent), lines[:end])
        if found and not _FORWARD_SUBJECT.match(subject):
            break
    return found


def is_forward(subject: str) -> bool:
    return bool(_FORWARD_SUBJECT.match(subject))


def _label(line: Line) -> str:
    header = _HEADER.match(line.text)
    return header["label"].casefold() if header else ""


def _is_header(line: Line) -> bool:
    return any(_label(line) in labels for labels in (_FROM, _DATE, _SUBJECT, _TO))


def _value(headers: list[Line], labels: set[str]) -> str:
    found = (_HEADER.match(line.text[:1_000]) for line in headers if _label(line) in labels)
    return next((header["value"] for header in found if header), "")
