"""A first guess at a sentence that came with no citations and no word on whether it is a fact."""

import re
from collections.abc import Sequence

from masthead.domain.articles.documents import Evidence, passage
from masthead.domain.evidence.figures import stated
from masthead.domain.evidence.finding import find
from masthead.domain.evidence.index import search_keys
from masthead.domain.evidence.names import is_generic, names
from masthead.domain.evidence.prose import Sentence
from masthead.domain.evidence.quotations import quotations
from masthead.domain.evidence.words import plain

_RETOLD = 0.7  # of a sentence's terms are in the source's
_FEW_TERMS = 3
_VIEW = re.compile(
    r"\?\W*$|\b(?:i|my|me|you|your|should|must|ought|let's|worth|frankly|honestly|overrated|underrated|lesson)\b"
    r"|^(?:(?:so|then|now|just|please|and|but),? )?(?:ask|avoid|beware|check|consider|copy|do|don't|expect|forget"
    r"|ignore|keep|look|make|never|read|remember|see|skip|start|steal|stop|take|thanks|think|treat|try|watch)\b",
    re.IGNORECASE,
)
_EVENT = re.compile(
    r"\b(?:according to|says|said|was|were|had|grew|fell|rose|sold|bought|lost|won|laid|found|made|took|went|paid)\b"
    r"|(?<!\bis )(?<!\bare )(?<!\bbe )(?<!-)\b[a-z]{2,}[^e\W]ed\b"
    r"|^(?:The|Its?|Their|They|He|She|His|Her)\b(?!'s|.{0,40}\b(?:is|are)\b)"
)


def receipts(sentences: Sequence[str], evidence: Evidence, known: Sequence[str] = ()) -> list[Sentence]:
    """The curator's sentences, each with its kind and its likeliest citations. `known` names make no fact."""
    return [_receipt(text, evidence, known) for text in sentences]


def _receipt(text: str, evidence: Evidence, known: Sequence[str]) -> Sentence:
    citations = find(text, evidence)
    publishers = [document.publisher for document in evidence.values() if document.publisher]
    if _is_fact(plain(text), [passage(citation, evidence) for citation in citations], publishers, known):
        return Sentence(text=text, kind="fact", citations=citations, author="curator")
    return Sentence(text=text, kind="opinion", author="curator")


def _is_fact(text: str, passages: Sequence[str], publishers: Sequence[str], known: Sequence[str]) -> bool:
    """A source's own sentence is a fact whatever its tone, so that a "not" put into it is seen."""
    if any(not figure.spelled for figure, *_ in stated(text)) or _retells(text, passages[:1]):
        return True
    if _VIEW.search(text):
        return False
    named = any(not is_generic(name) and name not in " ".join(known) for name in names(text))
    reports = quotations(text) or _EVENT.search(text) or _retells(text, passages)
    return named or text.startswith(tuple(publishers)) or bool(reports)


def _retells(text: str, passages: Sequence[str]) -> bool:
    said, theirs = set(search_keys(text)), set(search_keys(" ".join(passages)))
    return len(said & theirs) >= max(_FEW_TERMS, _RETOLD * len(said))
