"""What the checks in code make of a sentence that came with no citations and no word on whether it is a fact."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from masthead.domain.documents import Citation, Evidence
from masthead.domain.flags import Flag
from masthead.domain.grounding.checks import check_fact, check_opinion, hard_figures
from masthead.domain.grounding.finding import Finder, Found
from masthead.domain.grounding.names import names
from masthead.domain.grounding.quotations import quotations
from masthead.domain.grounding.words import plain, terms

_ENOUGH = 0.4  # of a fact's terms are in its evidence, even when it is paraphrased
_RETELLS = 0.7  # of its terms are in one source sentence: whatever its tone, it is that sentence retold
_FEW_TERMS = 3
_VIEW = re.compile(
    r"\?\W*$|\b(?:i|my|me|you|your|should|must|ought|let's|worth|frankly|honestly|overrated|underrated|hype|matters"
    r"|lesson|takeaway|smart|wise|silly|boring|interesting|brilliant|nonsense|mistake|favou?rite|(?:is|are) right)\b"
    r"|^(?:(?:so|then|now|just|please|and|but),? )?(?:ask|audit|avoid|beware|check|consider|copy|do|don't|expect|fix"
    r"|forget|ignore|keep|look|make|never|read|remember|see|skip|start|steal|stop|take|thanks|think|treat|try|watch)\b",
    re.IGNORECASE,
)
_REPORT = re.compile(
    r"^(?:The|Its?|Their|They|He|She|His|Her)\b(?!.{0,40}\b(?:is|are)\b)|\b(?:according to|says|said|was|were|had|grew"
    r"|fell|rose|sold|bought|lost|won|laid|found|made|took|went|paid|built|left|shut)\b"
    r"|(?<!\bis )(?<!\bare )(?<!\bbe )\b[a-z]{2,}[^e\W]ed\b"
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
    if not _states_a_fact(text, found):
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


def _states_a_fact(text: str, found: Found) -> bool:
    if hard_figures(text) or found.closeness == 1:
        return True
    if found.closeness >= _RETELLS and len(terms(text)) > _FEW_TERMS:
        return True
    if _VIEW.search(plain(text)):
        return False
    named = any(name.sure and not name.generic for name in names(text))
    return bool(named or quotations(text) or _REPORT.search(plain(text)))
