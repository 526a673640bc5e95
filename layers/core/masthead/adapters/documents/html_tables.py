"""HTML tables as one line a row, with every value under its own column."""

import re

from lxml import etree

Element = etree._Element

_LAYOUT_CELL = 600  # characters; a cell with more holds an e-mail's layout, not a table's data
_WIDEST = 100  # columns that merged cells may fill
_LINE_BREAKS = ("br", "p", "div", "ul", "ol", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6")
_NOT_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")


def settable(text: str | None) -> str:
    """Without the control characters that lxml parses but will not be given."""
    return _NOT_XML.sub(" ", text or "")


def square_tables(root: Element) -> None:
    """A row of data is left with one cell, which holds its line. A row that only lays out a page becomes a <div>."""
    above: dict[int, tuple[str, int]] = {}  # by column: a merged cell's text, and how many more rows it fills
    for row in list(root.iter("tr")):
        cells = list(row.iterchildren("td", "th"))
        if next(row.itersiblings("tr", preceding=True), None) is None:
            above = {}
        if _is_layout(row, cells) or len(cells) + len(above) < 2:
            above = {}
            for element in (row, *cells):
                element.tag = "div"
            continue
        line = " | ".join(_values(cells, above))
        row.clear(keep_tail=True)
        etree.SubElement(row, "td").text = settable(line)
    for table in list(root.iter("table")):
        if not table.xpath("tr | thead/tr | tbody/tr"):
            table.tag = "div"


def _is_layout(row: Element, cells: list[Element]) -> bool:
    return next(row.iter("table", "blockquote", "h1", "h2"), None) is not None or any(
        cell.xpath("string-length(normalize-space())") > _LAYOUT_CELL for cell in cells
    )


def _values(cells: list[Element], above: dict[int, tuple[str, int]]) -> list[str]:
    """Uses up one row of each merged cell in `above`, and adds this row's to it."""
    values = {column: text for column, (text, _) in above.items()}
    for column, (text, rows) in list(above.items()):
        above[column] = text, rows - 1
        if rows == 1:
            del above[column]
    column = 0
    for cell in cells:
        text, rows = _cell_text(cell), _span(cell, "rowspan")
        for _ in range(_span(cell, "colspan") if column < _WIDEST else 1):
            while column in values:
                column += 1
            values[column] = text
            if rows > 1 and column < _WIDEST:
                above[column] = text, rows - 1
    return [values.get(column, "") for column in range(max(values) + 1)]


def _span(cell: Element, name: str) -> int:
    given = cell.get(name, "").strip()[:4]
    return min(max(int(given), 1), _WIDEST) if given.isdecimal() else 1


def _cell_text(cell: Element) -> str:
    items = [""]
    for event, element in etree.iterwalk(cell, events=("start", "end")):
        if element.tag == "li":
            items.append("")
        elif element.tag in _LINE_BREAKS:
            items[-1] += " "
        items[-1] += (element.text if event == "start" else element is not cell and element.tail) or ""
    return "; ".join(filter(None, (" ".join(item.split()) for item in items))).replace(":; ", ": ")
