"""What a whole document can vouch for, worked out once."""

from dataclasses import dataclass, field
from functools import lru_cache

from masthead.domain.articles.documents import Document
from masthead.domain.evidence.figures import Figure, offered
from masthead.domain.evidence.names import Vocabulary
from masthead.domain.evidence.quotations import wording

_KEPT = 128  # documents; one week's pool


@dataclass(frozen=True)
class Index:
    wording: str
    vocabulary: Vocabulary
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
    text = " | ".join(lines)
    return Index(wording(text), Vocabulary.of(text), tuple(figure for line in lines for figure in offered(line)))
