"""An entry's fields, cleaned the same way whatever the format."""

import html
import re
import textwrap
from collections.abc import Iterable
from urllib.parse import urljoin

from masthead.adapters.documents.html_text import plain_text
from masthead.domain.articles.addresses import cleaned, is_web
from masthead.ports.sources import Unreadable

_ENTRY_LIMIT = 100_000
_MARKUP_LIMIT = 2_000_000
_TITLE_LIMIT = 300  # characters
_BYLINE_LIMIT = 100
_OPENING = 80
_MAIL_ADDRESS = re.compile(r"\w@\w")


def refuse_endless(*, entries: int, marks: int) -> None:
    """A feed within the size limit can still hold enough empty elements to fill memory once parsed."""
    if entries > _ENTRY_LIMIT or marks > _MARKUP_LIMIT:
        raise Unreadable(f"it has more than {_ENTRY_LIMIT:,} entries or {_MARKUP_LIMIT:,} tags")


def line(text: str, *, is_html: bool = False) -> str:
    """A title or a name: plain, on one line, and not endless."""
    return plain_text(text[:10_000] if is_html else html.escape(text[:10_000]))[:_TITLE_LIMIT].strip()


def headline(title: str, body: str, url: str) -> str:
    """An entry with no title goes by its opening words."""
    return title or opening(line(body, is_html=True)) or url or "Untitled"


def opening(text: str) -> str:
    return f"{text[:_OPENING].rstrip()}…" if len(text) > _OPENING else text


def byline(names: Iterable[str]) -> str:
    """The authors' names. A mail address in place of a name is left out."""
    people = dict.fromkeys(name for name in map(line, names) if name and not _MAIL_ADDRESS.search(name))
    return textwrap.shorten(", ".join(people), _BYLINE_LIMIT, placeholder=" and others")


def link(reference: str, base: str) -> str:
    """A cleaned web address, or nothing."""
    try:
        url = cleaned(urljoin(base, reference.strip())) if reference.strip() else ""
    except ValueError:
        return ""
    return url if is_web(url) else ""


def unescaped(text: str) -> str:
    """Only entities that end in a semicolon: `&copy=1` in an address is a parameter."""
    return re.sub(r"&#?\w{1,30};", lambda entity: html.unescape(entity[0]), text)


def text_as_html(text: str) -> str:
    return html.escape(text).replace("\n", "<br>")
