"""Lists of feeds: OPML, or one address to a line."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from lxml import etree

from masthead.adapters.sources.feeds import fields
from masthead.adapters.sources.feeds.xml_feed import ROOT
from masthead.domain.articles.addresses import is_web
from masthead.domain.errors import MastheadError
from masthead.domain.ingest.feeds import FEED_LIMIT, Feed

_MOST_LINES = 10 * FEED_LIMIT  # or outlines; the rest may be comments, folders and repeats
_DEEPEST = 100
_LONGEST_TAG = 20_000  # characters

_OPML = re.compile(r"<opml[\s>]", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"(?:[a-z0-9-]+\.)+(?!(?:xml|rss|atom|json|rdf|opml|txt|csv)$)[a-z]{2,}(?:[:/?]\S*)?", re.I)
_ATTRIBUTE = re.compile(r"""\s([\w:]{1,40})\s*=\s*(["'])(.{0,5000}?)\2(?=\s*(?:/?>|[\w:]{1,40}\s*=))""", re.DOTALL)


def read_list(text: str, source: str) -> list[Feed] | None:
    """The feeds that a text lists, or None if it is no list. `source` is its own address or path."""
    opml, feed = _OPML.search(text), ROOT.search(text)
    if opml and not (feed and feed.start() < opml.start()):
        return _from_opml(text, source)
    if feed or text.startswith(("<", "{")):
        return None
    _refuse_endless(source, text.count("\n"), "lines")
    lines = ((number, line.strip()) for number, line in enumerate(text.splitlines(), 1))
    return [_from_line(line, number, source) for number, line in lines if line.strip(",;") and line[0] != "#"]


def locate(reference: str, source: str = "") -> str:
    """A web address or an absolute path for what somebody typed, in the list at `source` or at the command line."""
    reference = re.sub(r"^feed:(?://)?(?=https?:)|^feed(?=://)", _without_feed_scheme, reference.strip(), flags=re.I)
    try:
        parts = urlsplit(reference)
    except ValueError:
        return ""
    if is_web(source):  # a list from the web can name no file on this machine
        url = urljoin(source, reference)
        return url if is_web(url) else ""
    if reference.lower().startswith("file://"):
        return unquote(parts.path)
    if "://" in reference:
        return reference if is_web(reference) else ""
    path = Path(source).parent / os.path.expanduser(reference)  # noqa: PTH111 - pathlib's raises for an unknown user
    if _BARE_ADDRESS.fullmatch(reference) and not os.path.exists(path):  # noqa: PTH110 - and for a long name
        return f"https://{reference}"
    return os.path.abspath(path) if reference.isprintable() else ""  # noqa: PTH100 - links are left as they are


def as_opml(feeds: Iterable[Feed]) -> str:
    root = etree.Element("opml", version="2.0")
    etree.SubElement(etree.SubElement(root, "head"), "title").text = "Masthead feeds"
    folders = {"": etree.SubElement(root, "body")}
    for feed in feeds:
        if not (feed.is_file or is_web(feed.url)):
            continue
        if feed.folder not in folders:
            folders[feed.folder] = etree.SubElement(folders[""], "outline", text=feed.folder, title=feed.folder)
        title = feed.title or feed.address
        etree.SubElement(folders[feed.folder], "outline", type="rss", text=title, title=title, xmlUrl=feed.url)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True).decode()


def _without_feed_scheme(match: re.Match[str]) -> str:
    return "http" if match[0].lower() == "feed" else ""


def _from_opml(text: str, source: str) -> list[Feed]:
    """Read by pattern: exports have bare ampersands, and quotes and tags inside attributes, at which an XML
    parser stops or silently drops feeds."""
    _refuse_endless(source, text.count("xmlUrl"), "addresses")
    feeds: list[Feed] = []
    outlines = 0
    within: list[str] = []  # the titles of the open outlines
    for tag in _outline_tags(text):
        if tag.startswith("</"):
            del within[-1:]
            continue
        outlines += 1
        _refuse_endless(source, outlines, "outlines")
        attributes = {name.lower(): fields.unescaped(value) for name, _, value in _ATTRIBUTE.findall(tag)}
        title = attributes.get("title") or attributes.get("text", "")
        reference = attributes.get("xmlurl", "").strip()
        if reference:  # one that is no address stays in, to be reported as that feed's failure
            url = locate(reference, source) or f"invalid:{fields.line(reference)}"
            folder = fields.line(within[-1]) if within else ""
            feeds.append(Feed(url=url, title="" if is_web(title) else fields.line(title), folder=folder))
        if not re.search(r"/\s*>\s*(?:</(?:body|opml)>\s*)*\Z", tag, re.I):
            within.append(title)
        if len(within) > _DEEPEST + len(feeds):  # some exports never close a feed's outline
            raise MastheadError(f"The folders in {source} are nested more than {_DEEPEST} deep. Export it again.")
    return feeds


def _outline_tags(text: str) -> Iterator[str]:
    """Each opening or closing tag, with whatever follows it."""
    text = re.sub(r"<!--.*?(?:-->|\Z)", "", text, flags=re.S)
    starts = (tag.start() for tag in re.finditer(r"</?outline\b", text, flags=re.I))
    return (text[start : min(end, start + _LONGEST_TAG)] for start, end in pairwise(chain(starts, [len(text)])))


def _refuse_endless(source: str, count: int, parts: str) -> None:
    if count > _MOST_LINES:
        raise MastheadError(f"{source} has over {_MOST_LINES:,} {parts}, and the limit is {FEED_LIMIT:,} feeds.")


def _from_line(line: str, number: int, source: str) -> Feed:
    reference = re.sub(r"\s+#.*", "", line).strip("\"',; \t")
    url = locate(reference, source)
    if not (is_web(url) or (url and (Path(url).suffix or os.path.exists(url)))):  # noqa: PTH110
        raise MastheadError(
            f"Line {number} of {source}, {line[:60]!r}, is not a feed's address or file. "
            "Put one on each line, and # before a comment."
        )
    return Feed(url=url)
