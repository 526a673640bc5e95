"""Telling what some bytes are by looking at them: servers' content types and files' names are often wrong."""

import re
import threading

from masthead.adapters.sources.feeds.json_feed import read_json_feed
from masthead.adapters.sources.feeds.xml_feed import ROOT, read_xml_feed
from masthead.domain.ingest.entries import Contents
from masthead.ports.sources import Unreadable

_PAGE = re.compile(r"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)

_parsing = threading.Lock()  # threads make parsing no faster, and several large feeds at once would fill memory


def decoded(body: bytes, content_type: str = "") -> str:
    from feedparser.encodings import convert_to_utf8

    # feedparser tries the charset that it is told first, and then what the feed declares. Declarations are often
    # wrong and UTF-8 is seldom valid by accident, but UTF-16 can be.
    told = content_type if "charset" in content_type else f"text/xml; charset={'none' if 0 in body[:4] else 'utf-8'}"
    try:
        utf8: bytes = convert_to_utf8({"content-type": told}, body, {})
    except ValueError:  # the declaration itself is damaged
        utf8 = body
    return re.sub(r"\A(?:\s*<\?xml[^>]*>)*[\s\ufeff]*", "", utf8.decode(errors="replace"))


def read_feed(body: bytes, address: str = "", content_type: str = "") -> Contents:
    """`address` is where it was served from, for its relative links."""
    with _parsing:
        text = decoded(body, content_type)
        if text.startswith("{"):
            return read_json_feed(text, address)
        root, page = ROOT.search(text), _PAGE.search(text)
        if root and not (page and page.start() < root.start()):
            return read_xml_feed(text, root, address)
    if "<opml" in text[:2_000].lower():
        raise Unreadable("it is an OPML list of feeds, not one feed")
    if page:
        raise Unreadable("it is an HTML page, not a feed (perhaps a sign-in or a challenge to robots)")
    raise Unreadable("it is not an RSS, Atom or JSON feed" if text else "it is empty")
