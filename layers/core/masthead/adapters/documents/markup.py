"""Markup that changes what a text says, resolved in place. Feeds, pages, files and mail all pass through here."""

import re

from lxml import etree

from masthead.adapters.documents.html_tables import settable, square_tables

Element = etree._Element

_DROPPED = "dropped"  # a tag of our own, by which lxml removes many elements in one pass
_UNREAD = {"script", "style", "template", "svg", "iframe", "object", "video", "audio", "select", "textarea", "button"}
_UNREAD |= {"del", "s", "strike", "rt", "rp", "annotation"}
_STRUCK = re.compile(r"line-through|strikethrough")
_HIDING_STYLE = re.compile(r"display:none|visibility:hidden|(?<![\w-])(?:max-)?height:0[a-z]*(?:!important)?;")
_HIDING_CLASSES = {"preheader", "preview-text", "mcnPreviewText"}  # what an inbox shows beside a mail's subject
_PHRASES = ("time", "data", "ins", "abbr", "cite", "mark", "small", "big", "ruby", "rb", "bdi", "font", "nobr", "var")

_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}(?: ?[,–-] ?\d{1,3})*|[*†‡§]+)[\])]?|\[(?:[a-z]|note \d+)\]|↩\W?\d?")
_NOTE_LINK = re.compile(r"#.*(?:fn|ftn|note|ref|cite)", re.IGNORECASE)
_POWER_OF = re.compile(r"(?<![\w$€£.,])(?:10|2)$")
_SQUARED = re.compile(r"(?<![^\W\d])(?:[ckm]?m|ft|[nrxyR])$")
_PRICE = re.compile(r"[$€£]\d+$")
_CENTS = re.compile(r"00|[4-9]\d")
_RAISED = str.maketrans("23", "²³")

_CODE_SIGNS = re.compile(r"[{}\[\]=_\\`|~]|\w\(|;$|[$#] | /\w|//|--\w", re.MULTILINE)
_SENTENCE_END = re.compile(r"\w[.?!](?:\s|$)|[。！？]")


def resolve(root: Element) -> None:
    """Leaves only the words that the author stands by and a reader sees, in the few tags that mean something."""
    _drop(root, [element for element in root.iterdescendants(etree.Element) if _is_unread(element)])
    _drop(root, [element for element in root.iter("sup", "a", "span") if _resolve_raised(element)])
    _drop(root, [listing for listing in root.iter("pre") if _is_code(listing)])
    for quotation in list(root.iter("blockquote")):
        _name_speaker(quotation)
    for quotation in root.iter("q"):
        quotation.text, quotation.tail = f"“{settable(quotation.text)}", f"”{settable(quotation.tail)}"
    etree.strip_tags(root, "q", *_PHRASES)
    square_tables(root)


def _drop(root: Element, elements: list[Element]) -> None:
    for element in elements:
        element.tag = _DROPPED
    etree.strip_elements(root, _DROPPED, with_tail=False)


def _text(element: Element) -> str:
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def _style(element: Element) -> str:
    return "".join(element.get("style", "").lower().split()) + ";"


def _is_unread(element: Element) -> bool:
    if not element.attrib:
        return element.tag in _UNREAD
    style, classes = _style(element), element.get("class", "").split()
    if element.tag in _UNREAD or _STRUCK.search(style) or any(map(_STRUCK.fullmatch, classes)):
        return True
    hiding = _HIDING_STYLE.search(style)
    if hiding and "height" in hiding[0] and "overflow:hidden" not in style:
        hiding = None
    hidden = hiding or element.get("hidden") not in (None, "until-found") or _HIDING_CLASSES.intersection(classes)
    # Some sites send the whole article hidden, for a script to show.
    return bool(hidden) and next(element.iter("body", "main", "article", "h1"), None) is None


def _resolve_raised(element: Element) -> bool:
    """Whether it is a footnote's mark. A power or a price's cents is rewritten so that it cannot join its number."""
    raised = element.tag == "sup" or "vertical-align:super" in _style(element)
    if not raised and "#" not in element.get("href", ""):
        return False
    mark, before = _text(element).strip().replace("−", "-"), _text_before(element)
    if not raised:
        attached = before[-1:].strip() or not mark.isdigit() or _NOTE_LINK.search(element.get("href", ""))
        return bool(_NOTE_MARK.fullmatch(mark) and attached)
    if element.find(".//a") is not None or element.xpath("parent::a[contains(@href, '#')]"):
        return len(mark) < 3 or bool(_NOTE_MARK.fullmatch(mark))
    if _POWER_OF.search(before) and mark.removeprefix("-").isdigit():
        _rewrite(element, f"^{mark}")
    elif _SQUARED.search(before) and mark in ("2", "3") and not re.search(r"[$€£][\d.,]+m$", before):
        _rewrite(element, mark.translate(_RAISED))
    elif _PRICE.search(before) and _CENTS.fullmatch(mark):
        _rewrite(element, f".{mark}")
    else:
        return bool(_NOTE_MARK.fullmatch(mark))
    return False


def _text_before(element: Element) -> str:
    previous, parent = element.getprevious(), element.getparent()
    if previous is not None:
        return (previous.tail or (_text(previous) if isinstance(previous.tag, str) else ""))[-20:]
    return (parent.text or "")[-20:] if parent is not None else ""


def _rewrite(element: Element, text: str) -> None:
    element.tag, element.text = "span", text
    for inner in element.iterdescendants():
        inner.text = inner.tail = None


def _is_code(listing: Element) -> bool:
    """Plain mail and transcripts are also set in <pre>, and they are read."""
    text = _text(listing)
    is_prose = _SENTENCE_END.search(text) and len(_CODE_SIGNS.findall(text)) * 50 < len(text.split())
    return not is_prose or listing.find(".//code") is not None


def _name_speaker(quotation: Element) -> None:
    """However the speaker is marked up, inside the quotation or just after it, it becomes its last line."""
    last = quotation.xpath("(.//footer | .//cite[not(ancestor::footer)])[last()]")
    if last and _text(quotation).rstrip().endswith(_text(last[0]).strip()):
        credit = last[0]
    elif (credit := quotation.getnext()) is None or (quotation.tail or "").strip() or not _is_credit(credit):
        return
    if speaker := _text(credit).strip().lstrip("—–―-~ "):
        credit.clear(keep_tail=True)
        credit.tag = "span"
        etree.SubElement(quotation, "p").text = f"— {settable(speaker)}"


def _is_credit(element: Element) -> bool:
    if element.tag in ("figcaption", "cite"):
        return True
    return element.tag == "p" and len(text := _text(element).strip()) < 120 and text.startswith(("—", "–", "―", "- "))
