"""Where a site's feed may be."""

import re
from urllib.parse import urljoin

from lxml import etree

from masthead.adapters.sources.feeds import fields

_FEED_TYPE = re.compile(r"application/(?:(?:rss|atom|rdf)\+xml|feed\+json)", re.IGNORECASE)
_USUAL_PLACES = ("feed", "rss", "feed.xml", "rss.xml", "atom.xml", "index.xml")
_MOST_OFFERED = 4


def candidates(page: bytes, url: str) -> list[str]:
    """The feeds that a page offers, articles before comments, and then the places where sites usually keep one."""
    root = etree.fromstring(page or b"<html>", etree.HTMLParser())
    links = [] if root is None else root.iter("link")
    offered = [fields.link(link.get("href", ""), url) for link in links if _FEED_TYPE.match(link.get("type", ""))]
    offered = sorted(filter(None, offered), key=lambda feed: "comments" in feed.lower())
    folders = (url.partition("?")[0].rstrip("/") + "/", urljoin(url, "/"))
    return list(
        dict.fromkeys(offered[:_MOST_OFFERED] + [folder + name for folder in folders for name in _USUAL_PLACES])
    )
