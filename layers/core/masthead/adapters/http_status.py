"""What an HTTP status from any model service says about trying again."""

import math
from collections.abc import Mapping

from masthead.domain.errors import Stopped
from masthead.ports import Busy

_THROTTLES = (429, 503, 529)


def is_passing(status: int) -> bool:
    return status in (408, 409, 429) or status >= 500


def busy(service: str, status: int, headers: Mapping[str, str]) -> Busy:
    return Busy(f"{service} answered {status}", retry_after=_retry_after(headers), throttled=status in _THROTTLES)


def quoted(message: object, key: str | None) -> str:
    """A service's own words, fit for a one-line error. Some services and proxies repeat the key in them."""
    text = str(message).replace(key, "[key]") if key else str(message)
    return " ".join(text.split())[:300].rstrip(".")


def is_sendable(value: str) -> bool:
    """What was pasted with a line break or a curly quote cannot go in a header."""
    return value.isascii() and value.isprintable()


def sendable(value: str, setting: str) -> str:
    if not is_sendable(value):
        raise Stopped(f"{setting} holds a character that cannot be part of it. Copy it in again.")
    return value


def _retry_after(headers: Mapping[str, str]) -> float | None:
    try:
        seconds = float(headers.get("retry-after", ""))
    except ValueError:
        return None
    return seconds if 0 <= seconds < math.inf else None
