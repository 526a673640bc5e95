"""A mail's HTML as the lines that a reader sees, any of which can be taken out of it."""

from dataclasses import dataclass, field
from functools import cached_property

from lxml import etree

from masthead.adapters.documents.markup import Element

_BREAKS = {"br", "p", "div", "tr", "table", "li", "blockquote", "hr", "pre", "center", "footer", "section"}
_BREAKS |= {"h1", "h2", "h3", "h4", "h5", "h6"}


@dataclass
class Line:
    opened: list[Element] = field(default_factory=list)  # the elements whose text is in it
    closed: list[Element] = field(default_factory=list)  # those whose tail is
    pieces: list[str] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        return " ".join("".join(self.pieces).split())

    @property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def links(self) -> list[Element]:
        return [element for element in self.opened if element.tag == "a"]

    def erase(self) -> None:
        for element in self.opened:
            element.text = None
        for element in self.closed:
            element.tail = None


def parsed(html: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    whole = html.replace("</body>", "").replace("</html>", "")  # a forward nests one page in another
    root = etree.fromstring(f"<body>{whole}".encode(errors="replace"), parser)
    etree.strip_elements(root, "title", "style", "script", with_tail=False)
    return root


def lines_of(root: Element) -> list[Line]:
    lines = [Line()]
    for event, element in etree.iterwalk(root, events=("start", "end")):
        if element.tag in _BREAKS:
            lines.append(Line())
        line = lines[-1]
        if element.tag in ("td", "th"):
            line.pieces.append(" ")
        if event == "start":
            line.opened.append(element)
            line.pieces.append(element.text or "")
        else:
            line.closed.append(element)
            line.pieces.append(element.tail or "")
    return [line for line in lines if line.text]


def text_of(element: Element) -> str:
    return " ".join(etree.tostring(element, method="text", encoding="unicode", with_tail=False).split())
