"""Text and addresses from outside, made fit to print."""

import datetime as dt
import re
from collections.abc import Iterable
from urllib.parse import quote

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff]")
_WEB = re.compile(r"https?://[^/?#\s]", re.IGNORECASE)


def one_line(text: str) -> str:
    return " ".join(_CONTROL.sub("", text).split())


def web_address(url: str) -> str:
    """An http or https address with nothing in it that could end a link early. Any other gives ''."""
    url = one_line(url)
    return quote(url, safe="%/:?#@!$&+,;=~") if _WEB.match(url) else ""


def day(date: dt.date, *, year: bool = True) -> str:
    return f"{date.day} {date:%B}" + (f" {date.year}" if year else "")


def listed(names: Iterable[str]) -> str:
    """'A', 'A and B', 'A, B and C'."""
    *most, last = list(names) or [""]
    return f"{', '.join(most)} and {last}" if most else last
