"""An entry's fields, cleaned the same way whatever the format."""

import datetime as dt
import html
import re
import textwrap
from collections.abc import Iterable
from email.utils import parsedate_to_datetime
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
_LANGUAGES = ["en", "es", "pt", "fr", "de", "it", "nl", "sv", "pl", "tr", "ru", "zh", "ja"]  # trying all takes seconds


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


def moment(text: str) -> dt.datetime | None:
    """A date in UTC. One with no zone is taken to be in UTC already."""
    for read in (dt.datetime.fromisoformat, parsedate_to_datetime, _in_any_language):
        try:
            if found := read(text.strip()):
                return found.replace(tzinfo=found.tzinfo or dt.UTC).astimezone(dt.UTC)
        except (ValueError, OverflowError):
            continue
    return None


def _in_any_language(text: str) -> dt.datetime | None:
    if len(text) > 60 or not re.search(r"\d{4}", text):
        return None
    numbers = re.search(r"\b(\d\d?)[/-](\d\d?)[/-]\d{4}", text)
    if numbers and int(numbers[1]) != int(numbers[2]) and max(int(numbers[1]), int(numbers[2])) <= 12:
        return None  # 03/04 is March or April, and a wrong guess would bury a new article as backlog
    import dateparser

    # A weekday adds nothing, and the Spanish for Tuesday is the English for March.
    without_weekday = re.sub(r"^[^\W\d]+\.?,", "", text)
    languages = ["de"] if re.search(r"\d\.\d\d?\.\d{4}", text) else _LANGUAGES  # with dots, the day comes first
    return dateparser.parse(without_weekday, languages=languages, settings={"STRICT_PARSING": True})
