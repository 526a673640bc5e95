"""A pick or a column, assembled from its source's own sentences."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from masthead.adapters.extractive.reading import Excerpt, best, read
from masthead.adapters.extractive.signals import Signal
from masthead.domain.documents import Citation
from masthead.domain.panel import Member
from masthead.ports import Declined
from masthead.prompts.writing import Line, Passage, Piece, WritePiece

Part = Literal["happened", "matters", "do", "body"]

GOOD = 0.6  # past a shape's fewest sentences, another must have this share of the best one's worth

_LENGTHS = {"deep_dive": (4, 6), "reading_stack": (1, 2), "column": (2, 3)}
_PARTS: tuple[Part, ...] = ("body", "happened", "matters", "do")


def piece(question: WritePiece) -> Piece:
    article = question.source.id
    reading = read(question.evidence[article])
    # Better to quote a good sentence twice than to quote a fragment.
    free = [excerpt for excerpt in reading.citable if excerpt.number not in question.taken] or reading.citable
    if not free:
        raise Declined("it has no sentence to quote")
    chosen = _chosen(free, *_LENGTHS[question.shape], question.columnist)
    if question.shape != "deep_dive":
        return Piece(paragraphs=[_passage("body", article, chosen)])
    ordered = sorted(chosen, key=lambda excerpt: _PARTS.index(_part(excerpt)))
    return Piece(paragraphs=[_passage(part, article, list(group)) for part, group in groupby(ordered, _part)])


def _chosen(free: Sequence[Excerpt], fewest: int, most: int, columnist: Member | None) -> list[Excerpt]:
    def worth(excerpt: Excerpt) -> float:
        return excerpt.interest(columnist) if columnist else excerpt.worth

    ranked = best(free, most, by=worth)
    chosen = ranked[:fewest] + [excerpt for excerpt in ranked[fewest:] if worth(excerpt) >= GOOD * worth(ranked[0])]
    # A summary that has room for the results but drops the author's own limit on them is not a fair one.
    caveats = (excerpt for excerpt in free if excerpt.shows(Signal.CAVEAT))
    if most > 2 and not any(excerpt.shows(Signal.CAVEAT) for excerpt in chosen):
        chosen = chosen[: most - 1] + (best(caveats, 1, by=worth, beside=chosen) or chosen[most - 1 :])
    return sorted(chosen, key=lambda excerpt: excerpt.number)


def _part(excerpt: Excerpt) -> Part:
    if excerpt.shows(Signal.EVENT):
        return "happened"
    if excerpt.shows(Signal.ADVICE):
        return "do"
    return "matters" if excerpt.shows(Signal.REASON | Signal.FINDING) else "body"


def _passage(part: Part, article: str, excerpts: Sequence[Excerpt]) -> Passage:
    citations = (Citation(article=article, sentence=excerpt.number) for excerpt in excerpts)
    return Passage(part=part, sentences=[Line(kind="quote", citations=[c], text="") for c in citations])
