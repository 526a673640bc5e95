"""RSS, Atom and RDF, by feedparser, which is shown only what it can safely read."""

import calendar
import datetime as dt
import html
import io
import re
import sys
from collections import Counter
from typing import Any

from masthead.adapters.sources.dates import moment
from masthead.adapters.sources.feeds import fields
from masthead.domain.articles.addresses import is_web
from masthead.domain.ingest.entries import Contents, Entry
from masthead.ports.sources import Unreadable

ROOT = re.compile(r"<(?:(?P<prefix>\w{1,20}):)?(?P<name>rss|feed|RDF)[\s>]", re.IGNORECASE)

_DECLARATION = re.compile(r"""<!ENTITY\s+([\w.-]{1,100})\s+(?:"([^"]*)"|'([^']*)')""")
_REFERENCE = re.compile(r"&([\w.-]{1,100});")
_EXPANSION_LIMIT = 1_000_000  # characters; honest entities stand for a symbol or an address
_HIGH_REFERENCES = re.compile(r"(?:&#(?:\d{5,}|x[\da-f]{4,});)+", re.IGNORECASE)
_SURROGATES = range(0xD800, 0xE000)
_RSS_PREFIX = re.compile(r"(</?|\s)rss:(?=\w+[\s/>=])")


def read_xml_feed(text: str, root: re.Match[str], address: str) -> Contents:
    import feedparser

    # Nothing before the root reaches the parser: no entity declarations, and no warnings from the publisher's PHP.
    xml = _expanded(text[root.start() :], prolog=text[: root.start()])
    if "<rss:item" in xml:
        xml = _RSS_PREFIX.sub(r"\1", xml)
    fields.refuse_endless(entries=xml.count("<item") + xml.count("<entry"), marks=xml.count("<"))
    xml = _HIGH_REFERENCES.sub(_as_characters, xml)
    try:
        parsed = feedparser.parse(
            io.BytesIO(xml.encode(errors="replace")),
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,  # only text is taken from the HTML, and these two are most of the parser's time
            resolve_relative_uris=False,
        )
    except (LookupError, ValueError, TypeError, AttributeError) as error:  # as it does at some misplaced tags
        raise Unreadable("its XML is malformed") from error
    if not parsed.entries and (not parsed.get("version") or (parsed.bozo and not _is_closed(xml, root))):
        raise Unreadable("it is cut short or malformed, and no entry could be read")
    home = fields.link(parsed.feed.get("link") or "", address)
    own = (link.get("href") or "" for link in parsed.feed.get("links", ()) if link.get("rel") == "self")
    base = address or next(filter(is_web, own), home)
    entries = tuple(_entry(entry, base) for entry in parsed.entries)
    return Contents(_title(parsed.feed), home, entries)


def _expanded(xml: str, prolog: str) -> str:
    """The feed with its own entities written out, unless they are a bomb."""
    declared = {name: double or single for name, double, single in _DECLARATION.findall(prolog)}
    if not declared:
        return xml
    uses = Counter(reference[1] for reference in _REFERENCE.finditer(xml))
    nested = any(name in declared for value in declared.values() for name in _REFERENCE.findall(value))
    if nested or sum(len(value) * uses[name] for name, value in declared.items()) > _EXPANSION_LIMIT:
        raise Unreadable("it declares XML entities that would expand beyond reason")
    return _REFERENCE.sub(lambda reference: declared.get(reference[1], reference[0]), xml)


def _as_characters(references: re.Match[str]) -> str:
    """Some publishers write an emoji as two surrogates, at which feedparser raises, as at any impossible number."""
    numbers = re.findall(r"#(\w{1,20})", references[0].lower())
    codes = [int(number[1:], 16) if number.startswith("x") else int(number) for number in numbers]
    if not any(code in _SURROGATES or code > sys.maxunicode for code in codes):
        return references[0]
    text = "".join(chr(code) if code <= sys.maxunicode else "\ufffd" for code in codes)
    return html.escape(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _is_closed(xml: str, root: re.Match[str]) -> bool:
    return f"{root['name']}>" in xml[len(root[0]) :]


def _entry(entry: Any, base: str) -> Entry:
    contents = [_html(content) for content in entry.get("content", ())]
    summary = _html(entry.summary_detail) if "summary_detail" in entry else entry.get("summary") or ""
    body = max([*contents, summary], key=len)
    reference = _link(entry)
    url = fields.link(reference, base)
    return Entry(
        title=fields.headline(_title(entry), body, url),
        url=url,
        unresolved=reference if not url and reference.startswith("/") else "",
        guid=entry.get("id") or "",
        author=_byline(entry),
        published=_date(entry, "published") or _date(entry, "updated"),
        html=body,
        summary_only=body not in contents,
        publisher=_title(entry.get("source", {})),
    )


def _byline(entry: Any) -> str:
    """RSS writes `address (Name)`, which feedparser cuts in the wrong place if the address has a long ending."""
    written = entry.get("author") or ""
    if named := re.fullmatch(r"\S+@\S+ \((.+)\)", written[:300]):
        return fields.byline([named[1]])
    if "@" in written and " " not in written:
        return ""
    return fields.byline(author.get("name") or "" for author in entry.get("authors", ()))


def _link(entry: Any) -> str:
    """feedparser offers the guid when there is no link, even a guid that is no address."""
    alternates = [link.get("href") or "" for link in entry.get("links", ()) if link.get("rel") == "alternate"]
    guid = entry.get("id") or ""
    chosen = entry.get("link", "") if entry.get("link") in alternates else next(iter(alternates), "")
    guid_is_link = is_web(guid) or (guid.startswith("/") and entry.get("guidislink"))
    return str(entry.get("feedburner_origlink") or chosen or (guid if guid_is_link else ""))


def _title(element: Any) -> str:
    is_html = "html" in element.get("title_detail", {}).get("type", "")
    return fields.line(element.get("title") or "", is_html=is_html)


def _html(detail: Any) -> str:
    value: str = detail.get("value") or ""
    is_plain = detail.get("type") == "text/plain" and not re.search(r"</\w+>|<br\b", value)  # often mislabelled
    return fields.text_as_html(value) if is_plain else value


def _date(entry: Any, key: str) -> dt.datetime | None:
    if key not in entry.keys():  # noqa: SIM118 - `in` alone also answers for the key's synonyms
        return None
    if found := moment(entry[key] or ""):
        return found
    parsed = entry.get(f"{key}_parsed")
    return dt.datetime.fromtimestamp(calendar.timegm(parsed), dt.UTC) if parsed else None
