"""What stands between quotation marks must be in the source, word for word."""

import re
from collections.abc import Iterable

from masthead.domain.evidence.words import plain, words

_QUOTED = re.compile(
    r"""(?<![\w"])"(?=\w|[^\s.,;:)])([^"]+)(?:"|$)|(?<![\w'])'(?=\w)((?:[^']|(?<=\w)'(?=\w)){1,600})'(?!\w)"""
)
_OPENING = re.compile(r"[“«「][\s.…,;:)]*")  # these can only open, whatever stands beside them
_OMISSION = re.compile(r"\.\.\.|\[[^\[\]]*\]")


def quotations(text: str) -> list[str]:
    return [double or single for double, single in _QUOTED.findall(plain(_OPENING.sub(' "', text)))]


def wording(text: str) -> str:
    """A text's words alone, so that punctuation and letter case do not decide what is verbatim."""
    return f" {' '.join(words(text))} "


def verbatim(quotation: str, wordings: Iterable[str]) -> bool:
    """An ellipsis or a bracketed word may stand for a gap; the pieces must then come in order."""
    pieces = [piece for part in _OMISSION.split(quotation) if (piece := wording(part)).strip()]
    return not pieces or any(_in_order(pieces, source) for source in wordings)


def _in_order(pieces: Iterable[str], source: str) -> bool:
    position = 0
    for piece in pieces:
        if (position := source.find(piece, position)) < 0:
            return False
        position += len(piece) - 1
    return True
