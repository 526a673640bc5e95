"""How much an article has to do with a panel's subjects, and what kind of article it is."""

from masthead.adapters.models.extractive.reading import Scan, best, read
from masthead.adapters.models.extractive.signals import Cue
from masthead.domain.articles.article import ArticleType, Level
from masthead.domain.articles.documents import Document
from masthead.domain.panel.panel import Panel, Pillar
from masthead.prompts.ingest.classify import Description

PILLAR_TERMS = 3  # an article is about a pillar when it dwells on this many of its terms
PANEL_TERMS = 8

_STUDY = ("survey", "study", "respondents", "sample", "researchers", "methodology")
_NEWS = ("announce", "today", "spokesperson", "statement", "acquisition")
_OPINION = ("I think", "I believe", "in my view", "my opinion", "I suspect")


def on_subject(reading: Scan, panel: Panel) -> float:
    """From 0 to 1. A word with two senses can fill one pillar by accident, so breadth counts as much as depth."""
    terms = [term for pillar in panel.pillars for term in _terms(pillar)]
    terms = terms or [term for member in panel.scorers for term in member.lens]
    breadth = reading.index.match(terms, PANEL_TERMS)
    depth = max((_match(reading, pillar) for pillar in panel.pillars), default=breadth)
    return (depth + breadth) / 2 * (1 - reading.code / 2)


def description(document: Document, panel: Panel) -> Description:
    reading = read(document)
    kind = _kind(reading)
    summary = best(reading.citable, 1, by=lambda excerpt: excerpt.worth)
    return Description(
        relevance=min(10, round(2 + 10 * on_subject(reading, panel))),
        pillar=max(panel.pillars, key=lambda pillar: _match(reading, pillar)).name,
        article_type=kind,
        first_party=reading.rate(Cue.SELF, 10) > 0.5,
        sells="",
        # Words alone cannot show that a story is breaking.
        urgency="timely" if kind in ("news", "research") else "evergreen",
        credibility=_credibility(reading),
        summary=f"“{summary[0].text if summary else document.title}”",
    )


def _terms(pillar: Pillar) -> tuple[str, ...]:
    return pillar.terms or tuple(word for word in pillar.name.split() if word.casefold() != "and")


def _match(reading: Scan, pillar: Pillar) -> float:
    return reading.index.match(_terms(pillar), PILLAR_TERMS)


def _kind(reading: Scan) -> ArticleType:
    signs: dict[ArticleType, float] = {
        "analysis": 0.45,  # what is left when nothing else is marked
        "vendor": max(reading.rate(Cue.PITCH | Cue.HYPE, 4), reading.rate(Cue.SELF, 10)),
        "research": min(reading.index.match(_STUDY, 2) * 1.5, reading.rate(Cue.FIGURE, 2)),
        "case_study": reading.rate(Cue.EVENT, 5),
        "how_to": max(reading.rate(Cue.ADVICE, 5), reading.code),
        "news": reading.index.match(_NEWS, 2),
        "opinion": reading.index.match(_OPINION, 2),
    }
    return max(signs, key=lambda kind: signs[kind])


def _credibility(reading: Scan) -> Level:
    """Never high: words alone cannot show that a source is reliable."""
    return "low" if reading.rate(Cue.PITCH | Cue.HYPE, 4) > 0.6 else "medium"
