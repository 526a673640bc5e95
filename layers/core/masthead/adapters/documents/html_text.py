"""HTML as blocks of sentences: a feed's fragment whole, or the article out of a page."""

import re
import threading
import warnings
from collections.abc import Iterator

from lxml import etree

from masthead.domain.articles.documents import Block, BlockKind
from masthead.domain.articles.sentences import split_sentences, within_limit
from masthead.ports.web import Page

_KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "summary", "caption", "figcaption", "dt"), "heading"),
    "li": "item",
    "dd": "item",
    "blockquote": "quote",
    "pre": "code",
    "tr": "row",
}
_BREAKS = {*_KINDS, "p", "div", "section", "article", "main", "header", "footer", "aside", "figure", "details"}
_BREAKS |= {"ul", "ol", "dl", "table", "hr", "address", "center"}
_UNREAD = {"head", "script", "style", "noscript", "template", "svg", "iframe", "object", "video", "audio", "nav"}
_UNREAD |= {"button", "select", "textarea"}
_EXTRACTED = {"head": "h2", "list": "ul", "item": "li", "quote": "blockquote", "row": "tr", "cell": "td", "lb": "br"}
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff]")
_EARLY_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)  # the parser drops whatever follows one
_BLANK_LINE = re.compile(r"\n\s*\n")
_LAYOUT_CELL = 600  # characters; a cell with more holds an e-mail's layout, not a table's data

_extracting = threading.Lock()  # trafilatura shares one parser between its callers


def blocks_from_html(html: str) -> tuple[Block, ...]:
    """All of a fragment's text. Only paragraphs are prose: headings, items, quotations, code and rows say so."""
    return tuple(block for kind, text in _passages(html) if (block := _block(kind, text)).sentences)


def plain_text(html: str) -> str:
    """A fragment's text on one line."""
    return " ".join(word for _, text in _passages(html) for word in text.split())


def page_from_html(html: str | bytes) -> Page:
    """The article on a page, without the menus and comments round it. A page with none has no blocks."""
    with _extracting, warnings.catch_warnings(action="ignore"):  # importing it warns of a proxy library not needed
        import trafilatura

        tree = trafilatura.load_html(html)
        if tree is None:
            return Page("", "", ())
        title = tree.xpath("string(//meta[@property='og:title']/@content)") or tree.xpath("string(//title)")
        publisher = tree.xpath("string(//meta[@property='og:site_name']/@content)")
        article = trafilatura.bare_extraction(tree, include_comments=False)
    html = _as_html(article.body) if isinstance(article, trafilatura.settings.Document) else ""
    return Page(" ".join(title.split()), " ".join(publisher.split()), blocks_from_html(html))


def _as_html(extracted: etree._Element) -> str:
    """trafilatura's own HTML makes a listing of every code word, which cuts sentences in three."""
    for element in extracted.iter("code"):
        if element.getparent() is extracted or "\n" in "".join(element.itertext()).strip():
            element.tag = "pre"
    for element in list(extracted.iter(*_EXTRACTED)):
        element.tag = _EXTRACTED[str(element.tag)]
    return etree.tostring(extracted, method="html", encoding="unicode")


def _block(kind: BlockKind, text: str) -> Block:
    if kind == "code":
        return Block(kind=kind, sentences=tuple(piece for line in text.split("\n") for piece in _whole(line)))
    if kind in ("heading", "row"):
        return Block(kind=kind, sentences=_whole(text))
    return Block(kind=kind, sentences=tuple(piece for line in text.split("\n") for piece in split_sentences(line)))


def _whole(text: str) -> tuple[str, ...]:
    return tuple(within_limit(" ".join(text.split())))


def _passages(html: str) -> Iterator[tuple[BlockKind, str]]:
    """Each run of text between two block boundaries. A line break in it is a <br>, or a line of code."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(f"<body>{_EARLY_END.sub('', _INVISIBLE.sub('', html))}".encode(), parser)
    etree.strip_elements(root, *_UNREAD, with_tail=False)
    kinds: list[BlockKind] = ["prose"]
    pieces: list[str] = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        opening = event == "start"
        if element.tag in _BREAKS and not _inside_one_line(element, kinds[-1]):
            yield from _paragraphs(kinds[-1], "".join(pieces))
            pieces.clear()
            kinds = [*kinds, _kind(element, kinds[-1])] if opening else kinds[:-1]
        elif opening:
            pieces.append(_separator(element, kinds[-1]))
        text = (element.text if opening else element.tail) or ""
        pieces.append(text if kinds[-1] == "code" else text.replace("\n", " "))
    yield from _paragraphs(kinds[-1], "".join(pieces))


def _inside_one_line(element: etree._Element, kind: BlockKind) -> bool:
    return kind == "row" and element.tag != "tr"


def _kind(element: etree._Element, outer: BlockKind) -> BlockKind:
    if element.tag == "tr":
        cells = element.xpath("td | th")
        is_layout = len(cells) < 2 or any(
            cell.xpath("string-length(normalize-space())") > _LAYOUT_CELL for cell in cells
        )
        return outer if is_layout else "row"
    if outer == "quote" and element.tag != "pre":  # somebody else's words, however they are laid out
        return outer
    return _KINDS.get(str(element.tag), outer)


def _separator(element: etree._Element, kind: BlockKind) -> str:
    if element.tag in ("td", "th"):
        return "\n\n" if kind != "row" else " | " if element.getprevious() is not None else ""
    return "\n" if element.tag == "br" or element.tag in _BREAKS else ""


def _paragraphs(kind: BlockKind, text: str) -> Iterator[tuple[BlockKind, str]]:
    text = _INVISIBLE.sub("", text)
    for paragraph in [text] if kind in ("code", "row") else _BLANK_LINE.split(text):
        if paragraph.replace("|", "").strip():
            yield kind, paragraph
