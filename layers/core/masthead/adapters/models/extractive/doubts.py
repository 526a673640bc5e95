"""Passages that count for or against something, told by their words alone. It reads English only."""

import re
from collections.abc import Iterator

from masthead.adapters.models.extractive.reading import Excerpt, best, read
from masthead.adapters.models.extractive.signals import Cue
from masthead.adapters.models.extractive.terms import mentions
from masthead.domain.articles.documents import Citation, Evidence
from masthead.domain.ask.ranking import Answer
from masthead.domain.panel.panel import Member, Panel
from masthead.prompts.ask.item import ItemJudgment
from masthead.prompts.ask.next_steps import NextStep, NextSteps
from masthead.prompts.prose import Line

STEPS = 3
CITED = 4
UNSURE = 50  # counting words is no ground for more

_DENIAL = re.compile(r"\b(?:no|not|none|nobody|never|cannot|without|unknown|unconfirmed)\b|n['’]t\b", re.IGNORECASE)


def item_judgment(evidence: Evidence, member: Member, panel: Panel) -> ItemJudgment:
    """A scorer counts its own words. The contrarian counts every scorer's, and trouble double."""
    is_contrarian = member.role == "contrarian"
    lens = [term for scorer in panel.scorers for term in scorer.lens] if is_contrarian else member.lens
    passages = sorted(_passages(evidence), key=lambda found: -mentions(found[1].words, lens))
    against = [cited for cited, e in passages if _is_trouble(e, panel) and (is_contrarian or mentions(e.words, lens))]
    good = [cited for cited, e in passages if mentions(e.words, lens) and not (_is_trouble(e, panel) or _is_figure(e))]
    answer = _answer(len(good), len(against) * (2 if is_contrarian else 1))
    telling = [*good, *against] if answer in ("strong_yes", "yes") else [*against, *good]
    first = [cited for cited, _ in passages[:1]] or [Citation(article=next(iter(evidence)), sentence=1)]
    return ItemJudgment(
        citations=telling[:CITED] or first,
        reason=f"Passages in its favour: {_in_words(len(good))}. Against: {_in_words(len(against))}.",
        answer=answer,
        confidence=round(UNSURE * abs(len(good) - len(against)) / (len(good) + len(against) + 1)),
        next_step="",
    )


def next_steps(evidence: Evidence, panel: Panel) -> NextSteps:
    """It can only point at the passages that sound like trouble, and at who wrote them."""
    lens = [term for member in panel.judges for term in member.lens]
    troubles = {excerpt: cited for cited, excerpt in _passages(evidence) if _is_trouble(excerpt, panel)}
    steps = []
    for excerpt in best(troubles, STEPS, by=lambda e: mentions(e.words, lens) + e.worth - e.row):
        document = evidence[troubles[excerpt].article]
        steps.append(
            NextStep(
                doubt=Line(kind="quote", citations=[troubles[excerpt]], text=""),
                find_out="Whether this still holds.",
                from_whom=document.author or "Whoever wrote or is quoted in it.",
            )
        )
    return NextSteps(steps=steps)


def _passages(evidence: Evidence) -> Iterator[tuple[Citation, Excerpt]]:
    for source, document in evidence.items():
        for excerpt in read(document).excerpts:
            yield Citation(article=source, sentence=excerpt.number), excerpt


def _is_trouble(excerpt: Excerpt, panel: Panel) -> bool:
    """A contrarian's lens is a list of troubles. "Competitor: none" denies one, and so is none."""
    is_named = mentions(excerpt.words, panel.contrarian.lens if panel.contrarian else ()) > 0
    if is_named and excerpt.row and _DENIAL.fullmatch(excerpt.text.partition(": ")[2]):
        return False
    return is_named or excerpt.shows(Cue.PROBLEM | Cue.CAVEAT) or _DENIAL.search(excerpt.text) is not None


def _is_figure(excerpt: Excerpt) -> bool:
    """Every row has its "Amount: 500", so the column's name says nothing for this one."""
    value = excerpt.text.partition(": ")[2]
    return excerpt.row and any(map(str.isdigit, value)) and len(value.split()) <= 3


def _answer(good: int, against: int) -> Answer:
    if against > good:
        return "no"
    if good <= 2 * against or good < 2:
        return "maybe"
    return "strong_yes" if good >= 4 and not against else "yes"


def _in_words(passages: int) -> str:
    """A figure in digits would be checked against the item, which does not hold it."""
    words = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return words[passages] if passages < len(words) else "many"
