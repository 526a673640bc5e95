"""Dates as publishers and mail programs write them."""

import datetime as dt
import re
from email.utils import parsedate_to_datetime

_LANGUAGES = ["en", "es", "pt", "fr", "de", "it", "nl", "sv", "pl", "tr", "ru", "zh", "ja"]  # trying all takes seconds
_RFC_822 = re.compile(r"(?:\w{3}, )?\d\d? \w{3} \d\d(?:\d\d)? \d\d:\d\d(?::\d\d)? (?:[+-]\d{4}|GMT|UTC?|Z|[ECMP][SD]T)")


def moment(text: str) -> dt.datetime | None:
    """A date in UTC. One with no zone is taken to be in UTC already."""
    for read in (dt.datetime.fromisoformat, _as_rss_specifies, _in_any_form):
        try:
            if found := read(" ".join(text.split())):
                return found.replace(tzinfo=found.tzinfo or dt.UTC).astimezone(dt.UTC)
        except (ValueError, OverflowError):
            continue
    return None


def _as_rss_specifies(text: str) -> dt.datetime | None:
    """The standard library is a hundred times as quick, but passes over a zone or a "PM" that it does not know."""
    return parsedate_to_datetime(text) if _RFC_822.fullmatch(text) else None


def _in_any_form(text: str) -> dt.datetime | None:
    if len(text) > 80 or not re.search(r"\d{4}|\d\d:\d\d", text):
        return None
    numbers = re.search(r"\b(\d\d?)[/-](\d\d?)[/-]\d{2,4}\b", text)
    if numbers and int(numbers[1]) != int(numbers[2]) and max(int(numbers[1]), int(numbers[2])) <= 12:
        return None  # 03/04 is March or April, and a wrong guess would bury a new article as backlog
    import dateparser

    # A weekday adds nothing, and the Spanish for Tuesday is the English for March.
    without_weekday = re.sub(r"^[^\W\d]+\.?,", "", text)
    return dateparser.parse(
        without_weekday,
        languages=["de"] if re.search(r"\d\.\d\d?\.\d{4}", text) else _LANGUAGES,  # with dots, the day comes first
        settings={"STRICT_PARSING": True, "TIMEZONE": "UTC", "PARSERS": ["timestamp", "absolute-time"]},
    )
