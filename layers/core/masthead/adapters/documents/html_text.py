"""HTML as blocks of sentences: a fragment whole, or the article out of a page. Both are read by the same rules."""

import re
import threading
import warnings
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from lxml import etree

from masthead.adapters.documents.limits import TAG_LIMIT, TooLarge, limited
from masthead.adapters.documents.markup import Element, resolve
from masthead.domain.articles.documents import Block, BlockKind
from masthead.domain.articles.sentences import split_sentences, within_limit
from masthead.ports.web import Page

_KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "summary", "caption", "figcaption", "dt"), "heading"),
    "li": "item",
    "dd": "item",
    "blockquote": "quote",
    "tr": "row",
}
_BREAKS = {*_KINDS, "p", "div", "section", "article", "main", "header", "footer", "aside", "figure", "details"}
_BREAKS |= {"ul", "ol", "dl", "table", "hr", "address", "center", "pre"}
_EXTRACTED = {"head": "h2", "list": "ul", "item": "li", "quote": "blockquote", "row": "tr", "cell": "td", "lb": "br"}
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\u2800\ufeff"
    r"\ud800-\udfff\ufffe\uffff\U000e0000-\U000e007f]"
    r"|(?<![^\s\u034f\u200b-\u200d])[\u200c\u200d]"  # a joiner with nothing to join pads a mail's preview
)
_EARLY_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)  # the parser drops whatever follows one
_BLANK_LINE = re.compile(r"\n\s*\n")
_WRAP = re.compile(r"(?<=[\w,]) ?\n ?(?=[a-z]+\b)")  # a line break in the middle of a sentence
_SPEAKER = re.compile(r"(?:^|(?<=[.!?\"”]) )(?:[—–―~]|--?) ?(?P<name>[^\Wa-z\d][^—–]{1,120})$")

_extracting = threading.Lock()  # trafilatura shares one parser between its callers


class _Passage(NamedTuple):
    """A run of text between two block boundaries."""

    kind: BlockKind
    text: str
    quotation: Element | None  # the one that it is in


def blocks_from_html(html: str) -> tuple[Block, ...]:
    """All of a fragment's text but its code. Only paragraphs are prose: headings, items, quotations and rows say so."""
    return tuple(_blocks(_resolved(html)))


def limited_blocks_from_html(html: str) -> tuple[Block, ...]:
    """For a user's file, which is refused if it is too long, and never cut. Raises ValueError with the cause."""
    if html.count("<") > TAG_LIMIT:
        raise TooLarge(f"it has more than {TAG_LIMIT:,} tags. Split it into smaller files")
    return limited(_blocks(_resolved(html)))


def plain_text(html: str) -> str:
    """A fragment's text on one line."""
    return " ".join(word for passage in _passages(_resolved(html)) for word in passage.text.split())


def page_from_html(html: str | bytes) -> Page:
    """The article on a page, without the menus and comments round it. A page with none has no blocks."""
    with _extracting, warnings.catch_warnings(action="ignore"):  # importing it warns of a proxy library not needed
        import trafilatura

        tree = trafilatura.load_html(html)
        if tree is None:
            return Page("", "", ())
        title = tree.xpath("string(//meta[@property='og:title']/@content)") or tree.xpath("string(//title)")
        publisher = tree.xpath("string(//meta[@property='og:site_name']/@content)")
        resolve(tree)
        _keep_from_misreading(tree)
        article = trafilatura.bare_extraction(tree, include_comments=False)
    blocks = tuple(_blocks(_as_html(article.body))) if isinstance(article, trafilatura.settings.Document) else ()
    return Page(" ".join(title.split()), " ".join(publisher.split()), blocks)


def _resolved(html: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(f"<body>{_EARLY_END.sub('', _INVISIBLE.sub('', html))}".encode(), parser)
    etree.strip_elements(root, "head", "title", "nav", "noscript", with_tail=False)
    resolve(root)
    return root


def _keep_from_misreading(page: Element) -> None:
    """trafilatura takes a <pre> for a quotation, and a <figure> for a picture."""
    for prose in page.iter("pre"):
        prose.tag = "p"
    for figure in page.xpath("//figure[.//blockquote or .//table]"):
        figure.tag = "div"


def _as_html(extracted: Element) -> Element:
    for element in list(extracted.iter(*_EXTRACTED)):
        element.tag = _EXTRACTED[str(element.tag)]
    return extracted


def _blocks(root: Element) -> Iterator[Block]:
    for quotation, group in groupby(_passages(root), key=lambda passage: passage.quotation):
        passages = list(group)
        credit = _SPEAKER.search(" ".join(passages[-1].text.split())) if quotation is not None else None
        speaker = credit["name"] if credit else ""
        for passage in passages:
            yield Block(kind=passage.kind, sentences=_sentences(passage), speaker=speaker)


def _sentences(passage: _Passage) -> tuple[str, ...]:
    if passage.kind in ("heading", "row"):
        return tuple(within_limit(" ".join(passage.text.split())))
    return tuple(sentence for line in _WRAP.sub(" ", passage.text).split("\n") for sentence in split_sentences(line))


def _passages(root: Element) -> Iterator[_Passage]:
    """A line break in one was a <br>, or was typed in a <pre>."""
    within: list[tuple[BlockKind, Element | None, bool]] = [("prose", None, False)]
    pieces: list[str] = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        opening = event == "start"
        kind, quotation, _ = within[-1]
        if element.tag in _BREAKS:
            yield from _paragraphs(kind, "".join(pieces), quotation)
            pieces.clear()
            if opening:
                quotation = element if element.tag == "blockquote" else quotation
                # A quotation is somebody else's words, however they are laid out.
                kind = kind if kind == "quote" else _KINDS.get(str(element.tag), kind)
                within.append((kind, quotation, element.tag == "pre"))
            else:
                within.pop()
        elif opening and element.tag in ("br", "td", "th"):
            pieces.append("\n")
        text = (element.text if opening else element.tail) or ""
        *_, preformatted = within[-1]
        pieces.append(text if preformatted else text.replace("\n", " "))
    yield from _paragraphs("prose", "".join(pieces), None)


def _paragraphs(kind: BlockKind, text: str, quotation: Element | None) -> Iterator[_Passage]:
    for paragraph in _BLANK_LINE.split(_INVISIBLE.sub("", text)):
        if paragraph.replace("|", "").strip(" \n\t—–―-").strip():
            yield _Passage(kind, paragraph, quotation)
