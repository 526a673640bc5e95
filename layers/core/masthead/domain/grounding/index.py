"""What a whole document can vouch for, worked out once."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from masthead.domain.documents import Document
from masthead.domain.grounding.figures import Figure, offered
from masthead.domain.grounding.quotations import wording
from masthead.domain.grounding.words import stem, words

_DOTTED = re.compile(r"\b(?:[A-Z]\.){2,}")
_KEPT = 128  # documents; one week's pool


@dataclass(frozen=True)
class Index:
    wording: str
    vocabulary: frozenset[str]
    figures: tuple[Figure, ...]


@dataclass(frozen=True)
class _ByHash:
    hash: str
    document: Document = field(compare=False)


def index(document: Document) -> Index:
    return _index(_ByHash(document.hash, document))


@lru_cache(maxsize=_KEPT)
def _index(key: _ByHash) -> Index:
    document = key.document
    lines = (document.title, document.publisher, *document.sentences)
    text = " ".join(lines)
    return Index(wording(text), vocabulary(text), tuple(figure for line in lines for figure in offered(line)))


def vocabulary(text: str) -> frozenset[str]:
    found = {*words(text), *(dotted.replace(".", "").lower() for dotted in _DOTTED.findall(text))}
    return frozenset(found | {stem(word) for word in found})
