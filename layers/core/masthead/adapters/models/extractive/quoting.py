"""A piece, assembled from its sources' own sentences."""

from collections.abc import Sequence
from typing import assert_never

from masthead.adapters.models.extractive.reading import Excerpt, best, read
from masthead.adapters.models.extractive.signals import Cue
from masthead.domain.articles.documents import Citation
from masthead.domain.panel.panel import Member
from masthead.domain.panel.sections import PieceKind
from masthead.ports import Declined
from masthead.prompts.issue.piece import Piece, WritePiece
from masthead.prompts.prose import Line, Passage

GOOD = 0.75  # the worth that a sentence needs to be quoted when the piece is already long enough

_ROUNDED = {Cue.REASON: 0.45, Cue.ADVICE: 0.3, Cue.CAVEAT: 0}
"""What a deep dive has one of, if the source has one with this share of its best sentence's worth."""


def piece(question: WritePiece) -> Piece:
    """A paragraph for each story. Its title stands for a headline."""
    fewest, most = _sentences(question.piece.kind, len(question.piece.articles))
    columnist = question.panel.member(question.section.member) if question.section.member else None
    quoted = {sentence.text for section in question.written for sentence in section.sentences}
    passages = []
    for article in question.piece.articles:
        free = [excerpt for excerpt in read(question.evidence[article]).citable if excerpt.text not in quoted]
        if not free:
            raise Declined("it has no sentence to quote")
        chosen = _chosen(free, fewest, most, columnist)
        quoted.update(excerpt.text for excerpt in chosen)
        citations = (Citation(article=article, sentence=excerpt.number) for excerpt in chosen)
        passages.append(Passage(sentences=[Line(kind="quote", citations=[cited], text="") for cited in citations]))
    return Piece(reading=[], opening=[], headline="", paragraphs=passages, other_side=[], what_to_do=[])


def _sentences(kind: PieceKind, stories: int) -> tuple[int, int]:
    """The fewest and the most from each story."""
    match kind:
        case "deep_dive":
            return (4, 5) if stories == 1 else (2, 3)
        case "column":
            return (2, 3) if stories == 1 else (1, 2)
        case "reading_stack":
            return (1, 2) if stories == 1 else (1, 1)
    assert_never(kind)


def _chosen(free: Sequence[Excerpt], fewest: int, most: int, columnist: Member | None) -> list[Excerpt]:
    """The main point first; then, if there is room, what a summary of results alone would leave out."""

    def worth(excerpt: Excerpt) -> float:
        return excerpt.interest(columnist) if columnist else excerpt.worth

    chosen = best(free, 1, by=lambda excerpt: excerpt.worth - (1 if excerpt.shows(Cue.CAVEAT) else 0))
    top = worth(chosen[0])
    wanted = _ROUNDED if most > len(_ROUNDED) else {}
    for signal, share in wanted.items():
        if not any(excerpt.shows(signal) for excerpt in chosen):
            chosen += best((e for e in free if e.shows(signal) and worth(e) >= share * top), 1, worth, beside=chosen)
    chosen += best((e for e in free if worth(e) >= GOOD), most - len(chosen), worth, beside=chosen)
    chosen += best(free, fewest - len(chosen), worth, beside=chosen)
    return sorted(chosen, key=lambda excerpt: excerpt.number)
