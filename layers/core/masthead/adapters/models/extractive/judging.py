"""One member's verdict: how well an article fits the member's lens, and what evidence it shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from masthead.adapters.models.extractive.arguing import weaknesses
from masthead.adapters.models.extractive.classifying import on_subject
from masthead.adapters.models.extractive.reading import Excerpt, Scan, best, read
from masthead.adapters.models.extractive.signals import Cue
from masthead.domain.articles.documents import Document
from masthead.domain.articles.words import word_count
from masthead.domain.debate.disputes import CITATIONS_TO_STAND
from masthead.domain.evaluation.verdicts import Act
from masthead.domain.panel.panel import Member, Panel
from masthead.prompts.evaluation.verdict import Judgment

LENS_TERMS = 5  # an article fits a lens when it dwells on this many of its terms
FEWEST_QUOTED, MOST_QUOTED = 3, 20
HIGHLIGHTS = 5

_BARS: dict[Act, float] = {"STRONG_PICK": 0.48, "RECOMMEND": 0.34, "CONDITIONAL": 0.22}
_THINKING = Cue.FINDING | Cue.REASON | Cue.CAVEAT
_SIGNS = {
    Cue.FIGURE: "figures",
    Cue.EVENT: "reports of what was done or what changed",
    Cue.ADVICE: "advice",
    Cue.CAVEAT: "stated limits",
    Cue.PROBLEM: "admitted problems",
    Cue.HYPE: "promotional language",
}


@dataclass(frozen=True)
class Objection:
    reason: str
    grounds: Sequence[Excerpt]
    confidence: float


def judgment(document: Document, member: Member, panel: Panel, *, marked_up: bool) -> Judgment:
    reading = read(document)
    merit = _merit(reading, member, panel)
    act: Act = next((act for act, bar in _BARS.items() if merit >= bar), "SKIP")
    objection = _hype(reading, member) or (_thin_evidence(reading, member) if merit < _BARS["RECOMMEND"] else None)
    if objection:
        act, confidence = "SKIP", objection.confidence
    else:
        confidence = 80 - 60 * merit if act == "SKIP" else min(90, 35 + 90 * merit)
    grounds = list(objection.grounds) if objection else []
    grounds += best(reading.citable, MOST_QUOTED - len(grounds), lambda e: e.interest(member), beside=grounds)
    findings = " ".join(_findings(reading, member, objection))
    quoted = _enough(grounds, panel.rules.assessment_words - len(findings.split()))
    against = weaknesses(reading)[:2] if marked_up and member.role == "contrarian" else []
    return Judgment(
        from_article=[excerpt.number for excerpt in quoted],
        from_experience="",
        assessment=f"{findings} In its own words: {_in_quotes(quoted)}" if quoted else findings,
        act=act,
        skip_kind="objection" if objection else "not_for_me" if act == "SKIP" else "none",
        confidence=round(confidence),
        angle="",
        tensions=[],
        case_against=_in_quotes(against),
    )


def _merit(reading: Scan, member: Member, panel: Panel) -> float:
    """From 0 to about 1. The contrarian's scale is inverted: it rises with trouble, not with results."""
    fit = reading.index.match(panel.lens_of(member), LENS_TERMS)
    if member.role == "contrarian":
        fit = (fit + reading.rate(Cue.PROBLEM, 5)) / 2 + 0.15 * (Cue.PROBLEM in reading.title)
    shown = (reading.rate(Cue.FIGURE, 5), reading.rate(Cue.EVENT, 4), reading.rate(_THINKING, 4))
    evidence = max(0, sum(shown) / len(shown) - reading.rate(Cue.PITCH | Cue.HYPE, 4) / 3)
    subject = min(1, 0.5 + on_subject(reading, panel))
    return fit * (0.6 + evidence) * subject * _readability(reading)


def _readability(reading: Scan) -> float:
    """Up to 1 for an article that says something quotable, in paragraphs, about more than its own publisher."""
    highlights = best(reading.quotable, HIGHLIGHTS, by=lambda excerpt: excerpt.worth)
    says = min(1, max(0, sum(excerpt.worth for excerpt in highlights)) / HIGHLIGHTS / 1.1)
    return (0.3 + 0.7 * says) * min(1, 0.5 + 0.7 * reading.prose) * (1 - reading.rate(Cue.SELF, 8) / 2)


def _hype(reading: Scan, member: Member) -> Objection | None:
    """The contrarian objects to hype anywhere; a scorer only to a lot of it, on the scorer's own ground."""
    boasts = reading.showing(Cue.HYPE)
    sober = sum(not excerpt.shows(Cue.HYPE) for excerpt in reading.showing(Cue.EVENT | Cue.CAVEAT))
    concerned = reading.rate(Cue.HYPE, 4) > 0.6 and len(reading.index.found(member.lens)) > 1
    if len(boasts) < 2 or len(boasts) <= sober or not (member.role == "contrarian" or concerned):
        return None
    return Objection(
        reason="The objection is that promotional claims outnumber reports of what happened and stated limits.",
        grounds=best(boasts, FEWEST_QUOTED, by=lambda excerpt: excerpt.quotable),
        confidence=60 + 35 * reading.rate(Cue.HYPE, 2),
    )


def _thin_evidence(reading: Scan, member: Member) -> Objection | None:
    """The contrarian objects to results that their own author doubts, unless it backs the article anyway."""
    limits = [excerpt for excerpt in weaknesses(reading) if excerpt.shows(Cue.CAVEAT)]
    has_results = any(excerpt.shows(Cue.EVENT) for excerpt in reading.showing(Cue.FIGURE))
    if member.role != "contrarian" or len(limits) < CITATIONS_TO_STAND or not has_results:
        return None
    return Objection(
        reason="The objection is that the article reports results while admitting limits to its evidence.",
        grounds=limits,
        confidence=60 + 35 * reading.rate(Cue.CAVEAT, 2),
    )


def _findings(reading: Scan, member: Member, objection: Objection | None) -> Iterator[str]:
    """What was found, with no count: a figure that the article lacks would cap the verdict's confidence."""
    yield "No language model took part: this verdict comes from matching words."
    if objection:
        yield objection.reason
    if terms := list(reading.index.found(member.lens))[:LENS_TERMS]:
        yield f"Of the terms that this member reads for, the article uses: {', '.join(terms)}."
    else:
        yield "The article uses none of the terms that this member reads for."
    if present := [name for signal, name in _SIGNS.items() if reading.showing(signal)]:
        yield f"Signs found: {', '.join(present)}."
    if absent := [name for signal, name in _SIGNS.items() if name not in present]:
        yield f"Not found: {', '.join(absent)}."


def _enough(grounds: Sequence[Excerpt], words: int) -> list[Excerpt]:
    quoted: list[Excerpt] = []
    for excerpt in grounds:
        if len(quoted) >= FEWEST_QUOTED and words <= 0:
            break
        quoted.append(excerpt)
        words -= word_count(excerpt.text)
    return quoted


def _in_quotes(excerpts: Sequence[Excerpt]) -> str:
    return " ".join(f"“{excerpt.text}”" for excerpt in excerpts)
