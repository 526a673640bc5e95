"""What the checks in code make of a sentence that came with no citations and no word on whether it is a fact."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from masthead.domain.articles.documents import Citation, Evidence
from masthead.domain.evidence.checks import check_fact, check_opinion, hard_figures
from masthead.domain.evidence.finding import Finder, Found
from masthead.domain.evidence.flags import Flag
from masthead.domain.evidence.names import names
from masthead.domain.evidence.quotations import quotations
from masthead.domain.evidence.words import plain

_ENOUGH = 0.4  # of a fact's terms are in its evidence, even when it is paraphrased
_VIEW = re.compile(
    r"\?\W*$|\b(?:i|my|me|you|your|should|must|ought|let's|worth|frankly|honestly|overrated|underrated|hype|matters"
    r"|lesson|takeaway|smart|wise|silly|boring|interesting|brilliant|nonsense|mistake|favou?rite|(?:is|are) right)\b"
    r"|^(?:(?:so|then|now|just|please|and|but),? )?(?:ask|audit|avoid|beware|check|consider|copy|do|don't|expect|fix"
    r"|forget|ignore|keep|look|make|never|read|remember|see|skip|start|steal|stop|take|thanks|think|treat|try|watch)\b",
    re.IGNORECASE,
)
_HEARSAY = re.compile(r"I (?:hear|heard|read|learned|saw|see|gather|know|found)\b|Did you know\b")
_EVENT = re.compile(
    r"\b(?:according to|says|said|was|were|had|grew|fell|rose|sold|bought|lost|won|laid|found|made|took|went"
    r"|paid|shut)\b"
    r"|(?<!\bis )(?<!\bare )(?<!\bbe )(?<!feels )(?<!seems )(?<!looks )(?<!\bget )(?<!-)\b[a-z]{2,}[^e\W]ed\b"
)
_ABOUT_ONE_THING = re.compile(
    r"(?:The|Its?|Their|They|He|She|His|Her)\b(?!'s|.{0,40}\b(?:is|are)\b)"
    r"(?! (?:answer|best|depends|feels|future|hard|looks|point|problem|question|real|rest|seems|trick|truth)\b)"
)


@dataclass(frozen=True)
class Receipt:
    text: str
    kind: Literal["fact", "opinion"]
    citations: tuple[Citation, ...] = ()
    flags: tuple[Flag, ...] = ()


def receipts(sentences: Sequence[str], evidence: Evidence, known: Sequence[str] = ()) -> list[Receipt]:
    """`known` names need no source in an opinion."""
    finder = Finder(evidence)
    known = [*known, *(label for document in evidence.values() for label in (document.title, document.publisher))]
    return [_receipt(text, finder, evidence, known) for text in sentences]


def _receipt(text: str, finder: Finder, evidence: Evidence, known: Sequence[str]) -> Receipt:
    found = finder.find(text)
    if not _states_a_fact(text, found, [document.publisher for document in evidence.values()]):
        sources = {citation.article for citation in found.citations}
        sources |= {article for name in names(text) for article in finder.mentioning(name.text)}
        return Receipt(text, "opinion", flags=check_opinion(text, [evidence[source] for source in sources], known))
    if not found.citations:
        return Receipt(text, "fact", flags=(_unfound(rejects=True),))
    flags = check_fact(text, found.citations, evidence)
    if found.share < _ENOUGH:
        # Words alone cannot rule out a free paraphrase, so a model may still accept what was found.
        flags = (_unfound(rejects=False), *flags)
    return Receipt(text, "fact", found.citations, flags)


def _unfound(rejects: bool) -> Flag:
    return Flag(kind="citation", detail="no source sentence says this", rejects=rejects)


def _states_a_fact(text: str, found: Found, publishers: Sequence[str]) -> bool:
    """A source's own sentence is checked as a fact whatever its tone, so that a "not" put into it is seen."""
    if found.retold or hard_figures(text):
        return True
    text = plain(text)
    named = any(not name.generic for name in names(text)) or text.startswith(tuple(filter(None, publishers)))
    happened = bool(_EVENT.search(text))
    if _VIEW.search(text):
        return named and happened and bool(_HEARSAY.match(text))
    return bool(named or happened or quotations(text) or _ABOUT_ONE_THING.match(text))
