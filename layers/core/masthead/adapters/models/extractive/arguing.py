"""The passages that one side of a dispute can point to. It cites, and leaves the arguing to the reader."""

from masthead.adapters.models.extractive.reading import Excerpt, Scan, best, read
from masthead.adapters.models.extractive.signals import Cue
from masthead.domain.articles.documents import Citation, Evidence
from masthead.domain.debate.disputes import CITATIONS_TO_STAND, Dispute, Stance, independent
from masthead.domain.panel.panel import Member, Panel
from masthead.prompts.debate.disputes import Argument

SPARES = 2  # in case the rules find that one passage restates another

_SUPPORT = Cue.FIGURE | Cue.EVENT | Cue.FINDING | Cue.REASON


def argument(dispute: Dispute, stance: Stance, evidence: Evidence, panel: Panel) -> Argument:
    """A side that backs a source cites that source's evidence; one that only denies cites the weak points."""
    side = dispute.side(stance)
    attacks = stance == "deny" and side.backs is None
    found: dict[Citation, Excerpt] = {}
    for article in [side.backs] if side.backs else dispute.articles:
        reading = read(evidence[article])
        excerpts = weaknesses(reading) if attacks else _strengths(reading, panel.member(side.member))
        found |= {Citation(article=article, sentence=excerpt.number): excerpt for excerpt in excerpts}
    citations = independent(found, evidence)[:CITATIONS_TO_STAND]
    unsupported = attacks and any(not found[citation].shows(Cue.CAVEAT) for citation in citations)
    return Argument(
        citations=citations,
        argument="",
        basis="absence" if unsupported else "evidence",
        exit="stand" if len(citations) == CITATIONS_TO_STAND else "withdraw",
        point="",
    )


def weaknesses(reading: Scan) -> list[Excerpt]:
    """The limits that an article admits, then the promises for which it gives no figure."""
    caveats = [excerpt for excerpt in reading.citable if excerpt.shows(Cue.CAVEAT)]
    boasts = [e for e in reading.citable if e.shows(Cue.HYPE) and not e.shows(Cue.FIGURE | Cue.EVENT)]
    return best(caveats + boasts, CITATIONS_TO_STAND + SPARES, by=lambda e: e.worth + e.shows(Cue.CAVEAT))


def _strengths(reading: Scan, member: Member) -> list[Excerpt]:
    sober = (e for e in reading.citable if e.shows(_SUPPORT) and not e.shows(Cue.HYPE | Cue.CAVEAT))
    return best(sober, CITATIONS_TO_STAND + SPARES, by=lambda e: e.interest(member) + 0.3 * e.shows(Cue.FIGURE))
