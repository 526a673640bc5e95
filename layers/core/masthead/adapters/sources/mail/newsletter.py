"""A newsletter as an article: what its author wrote, and nothing that tells who it was sent to."""

import re
from collections.abc import Iterator

from lxml import etree

from masthead.adapters.documents.html_text import blocks_from_html
from masthead.adapters.documents.mail import read_mail
from masthead.adapters.documents.markup import Element
from masthead.adapters.sources.feeds import fields
from masthead.adapters.sources.mail.forwards import Original, is_forward, original
from masthead.adapters.sources.mail.lines import Line, lines_of, parsed, text_of
from masthead.adapters.sources.mail.web_version import VIEW_ONLINE, web_version
from masthead.domain.articles.addresses import local_address
from masthead.domain.articles.documents import Block
from masthead.domain.ingest.entries import Entry

MAIL_BYTES = 2 * 2**20  # no more of a mail is read; its words come before its attachments

_FOOTER_WORDS = 120  # the most that a footer has in one line or element, or after its last sign
_BETWEEN_SIGNS = 25  # words, such as a postal address
_NOTICE_WORDS = 25

# An article may well be about unsubscribing, so a sign is a link that offers it, or words addressed to the subscriber.
_FOOTER_LINK = re.compile(
    r"\W*(?:unsubscribe(?: here| instantly| from .{0,40})?|opt[ -]out|abmelden|se désabonner|darse de baja"
    r"|(?:manage|update|change) (?:your |my )?(?:e-?mail |subscription )?(?:preferences|subscription|profile))\W*",
    re.IGNORECASE,
)
_FOOTER_WORDING = re.compile(
    r"^\W*(?:unsubscribe(?:$|\s*[:|(<·•]| https?:)|to (?:unsubscribe|stop receiving)\b|©|copyright (?:©|\(c\)|\d{4}))"
    r"|\byou(?: are|['’]re)? (?:receiv(?:ed|ing)|got|getting) this (?:e-?mail|message|newsletter|because)"
    r"|\b(?:e-?mail|message) was sent to \S+@|\ball rights reserved\b|\bour mailing address is\b"
    r"|\bunsubscribe (?:here|at any time|from (?:this|these))\b|\bno longer (?:wish|want) to receive\b",
    re.IGNORECASE,
)
_BUTTON = re.compile(
    r"(?:\W*(?:like|comment|restack|share|subscribe now|upgrade to paid|start writing|get the app))+\W*"
    r"|(?:was this|forwarded this) .{0,40}\? (?:subscribe|sign up).{0,30}",
    re.IGNORECASE,
)
_MAIL_ADDRESS = re.compile(r"[\w.+'-]{1,64}(?:@|%40)[\w-]+(?:\.[\w-]+)+")
_WRITTEN_LINK = re.compile(
    r"(?:https?://|\b(?=www\.)|(?<![\w.-])(?=[\w.-]{1,100}\.[a-z]{2,10}/))(?P<site>[\w.-]*\w)(?:[:/?#]\S*[^\s.,;)>\]])?"
)


def newsletter(data: bytes) -> Entry:
    """A forwarded one is its first sender's. Raises ValueError, with the cause."""
    mail = read_mail(data)
    while mail.attached and (is_forward(mail.subject) or not mail.subject or mail.subject == mail.attached.subject):
        mail = mail.attached
    body = parsed(mail.html)
    if first := original(mail.subject, lines_of(body)):
        _unwrap(first)
        identity, link = "", web_version({}, body)
    else:
        first = Original(mail.sender, mail.address, mail.subject, mail.sent, [])
        identity, link = mail.headers.get("message-id", ""), web_version(mail.headers, body)
    blocks = _authors_words(body)
    name = "" if "@" in first.sender else fields.line(first.sender)
    author, _, publication = name.partition(" from ")  # as Substack writes it
    unlinked = local_address("mail", identity or f"{first.address} {first.subject} {first.sent}")
    return Entry(
        title=_anonymous(fields.line(first.subject)) or "No subject",
        url=link if link and blocks else unlinked,  # a link with no text behind it would be fetched
        author=author if publication else "",
        publisher=publication or name or fields.line(first.address.rpartition("@")[2]) or "Unknown sender",
        published=first.sent,
        whole_text=blocks,
    )


def newsletter_text(html: str) -> tuple[Block, ...]:
    return _authors_words(parsed(html[:MAIL_BYTES]))


def _unwrap(first: Original) -> None:
    """Some mail programs set all that is forwarded as a quotation."""
    for line in first.wrapping:
        line.erase()
    last_header = first.wrapping[-1]
    for element in (*last_header.opened, *last_header.closed):
        for quotation in list(element.iterancestors("blockquote")):
            quotation.tag = "div"


def _authors_words(body: Element) -> tuple[Block, ...]:
    lines = lines_of(body)
    for line in [*filter(_is_notice, lines), *_footer(lines)]:
        line.erase()
    for element in [element for element in body.iter("div", "table", "td", "p") if _is_named_footer(element)]:
        element.clear(keep_tail=True)
    blocks = blocks_from_html(etree.tostring(body, method="html", encoding="unicode"))
    return tuple(
        Block(kind=block.kind, sentences=tuple(map(_anonymous, block.sentences)), speaker=_anonymous(block.speaker))
        for block in blocks
    )


def _is_notice(line: Line) -> bool:
    """A short line about the mail itself, such as "View in browser"."""
    if line.words > _NOTICE_WORDS:
        return False
    labels = [text_of(link) for link in line.links] or ([line.text] if "://" in line.text else [])
    offers_a_page = any(VIEW_ONLINE.match(label) for label in labels)
    return offers_a_page or _has_footer_link(line) or bool(_BUTTON.fullmatch(line.text))


def _footer(lines: list[Line]) -> Iterator[Line]:
    """From the end, back to the first of a run of signs."""
    passed: list[Line] = []
    allowed = _FOOTER_WORDS
    for line in reversed(lines):
        passed.append(line)
        if line.words <= _FOOTER_WORDS and (_has_footer_link(line) or _FOOTER_WORDING.search(line.text)):
            yield from passed
            passed, allowed = [], _BETWEEN_SIGNS
        elif (allowed := allowed - line.words) < 0:
            return


def _has_footer_link(line: Line) -> bool:
    return any(_FOOTER_LINK.fullmatch(text_of(link)[:100]) for link in line.links)


def _is_named_footer(element: Element) -> bool:
    is_named = "footer" in f"{element.get('class')} {element.get('id')}".lower()
    return is_named and len(text_of(element).split()) <= _FOOTER_WORDS


def _anonymous(text: str) -> str:
    """Any address may be the curator's, and any part of a link but its site may be their token."""
    return _MAIL_ADDRESS.sub("[address]", _WRITTEN_LINK.sub(r"\g<site>", text))
