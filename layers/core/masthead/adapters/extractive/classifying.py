"""How much an article has to do with a panel's subjects, and what kind of article it is."""

from masthead.adapters.extractive.reading import Reading, best, read
from masthead.adapters.extractive.signals import Signal
from masthead.domain.articles import ArticleType, Level
from masthead.domain.documents import Document
from masthead.domain.panel import Panel, Pillar
from masthead.prompts.classifying import Description, Relevance

PILLAR_TERMS = 3  # an article is about a pillar when it dwells on this many of its terms
PANEL_TERMS = 8

_STUDY = ("survey", "study", "respondents", "sample", "researchers", "methodology")
_NEWS = ("announce", "today", "spokesperson", "statement", "acquisition")
_OPINION = ("I think", "I believe", "in my view", "my opinion", "I suspect")


def relevance(document: Document, panel: Panel) -> Relevance:
    return Relevance(relevance=min(10, round(2 + 10 * on_subject(read(document), panel))))


def on_subject(reading: Reading, panel: Panel) -> float:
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
        pillar=max(panel.pillars, key=lambda pillar: _match(reading, pillar)).name,
        article_type=kind,
        # Words alone cannot show that a story is breaking.
        urgency="timely" if kind in ("news", "research") else "evergreen",
        credibility=_credibility(reading),
        summary=f"“{summary[0].text if summary else document.title}”",
    )


def _terms(pillar: Pillar) -> tuple[str, ...]:
    return pillar.terms or tuple(word for word in pillar.name.split() if word.casefold() != "and")


def _match(reading: Reading, pillar: Pillar) -> float:
    return reading.index.match(_terms(pillar), PILLAR_TERMS)


def _kind(reading: Reading) -> ArticleType:
    signs: dict[ArticleType, float] = {
        "analysis": 0.45,  # what is left when nothing else is marked
        "vendor": max(reading.rate(Signal.PITCH | Signal.HYPE, 4), reading.rate(Signal.SELF, 10)),
        "research": min(reading.index.match(_STUDY, 2) * 1.5, reading.rate(Signal.FIGURE, 2)),
        "case_study": reading.rate(Signal.EVENT, 5),
        "how_to": max(reading.rate(Signal.ADVICE, 5), reading.code),
        "news": reading.index.match(_NEWS, 2),
        "opinion": reading.index.match(_OPINION, 2),
    }
    return max(signs, key=lambda kind: signs[kind])


def _credibility(reading: Reading) -> Level:
    """Never high: words alone cannot show that a source is reliable."""
    return "low" if reading.rate(Signal.PITCH | Signal.HYPE, 4) > 0.6 else "medium"
