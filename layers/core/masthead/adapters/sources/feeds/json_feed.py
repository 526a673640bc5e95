"""JSON Feed 1.0 and 1.1."""

import json
import re
from typing import Any

from masthead.adapters.sources.dates import moment
from masthead.adapters.sources.feeds import fields
from masthead.domain.articles.addresses import is_web
from masthead.domain.ingest.entries import Contents, Entry
from masthead.ports.sources import Unreadable

_LINES = re.compile(r"\{.*\}\s*\n\{")


def read_json_feed(text: str, address: str) -> Contents:
    if _LINES.match(text[:1_000_000]):
        raise Unreadable("it is JSON Lines, with an object on each line, and a JSON Feed is one object")
    fields.refuse_endless(entries=text.count('"id"'), marks=text.count("{") + text.count("["))
    try:
        feed = json.loads(text, strict=False)
    except RecursionError as error:
        raise Unreadable("its JSON is nested too deeply") from error
    except ValueError as error:
        raise Unreadable(f"it is not valid JSON ({error})") from error
    if not isinstance(feed.get("items"), list):
        raise Unreadable("it is JSON with no list of items, so it is not a JSON Feed")
    home = fields.link(_text(feed, "home_page_url"), address)
    entries = tuple(_entry(item, address or home) for item in feed["items"] if isinstance(item, dict))
    return Contents(_title(feed), home, entries)


def _entry(item: dict[str, Any], base: str) -> Entry:
    guid = str(item.get("id") or "")
    url = fields.link(_text(item, "url", "external_url") or (guid if is_web(guid) else ""), base)
    content = _text(item, "content_html") or fields.text_as_html(_text(item, "content_text"))
    body = content or fields.text_as_html(_text(item, "summary"))
    return Entry(
        title=fields.headline(_title(item), body, url),
        url=url,
        guid=guid,
        author=_byline(item),
        published=moment(_text(item, "date_published", "date_modified")),
        html=body,
        summary_only=not content,
    )


def _byline(item: dict[str, Any]) -> str:
    """Version 1.0 has one author, and 1.1 a list."""
    authors = item["authors"] if isinstance(item.get("authors"), list) else [item.get("author")]
    return fields.byline(_text(author, "name") for author in authors if isinstance(author, dict))


def _title(item: dict[str, Any]) -> str:
    """Titles are plain text by the specification, but WordPress leaves its entities in them."""
    return fields.line(fields.unescaped(_text(item, "title")))


def _text(item: dict[str, Any], *keys: str) -> str:
    """The first of these that holds any text."""
    return next((value for key in keys if isinstance(value := item.get(key), str) and value.strip()), "")
