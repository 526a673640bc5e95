"""A pick or a column, assembled from its source's own sentences."""

from collections.abc import Sequence
from typing import Literal

from masthead.adapters.models.extractive.reading import Excerpt, best, read
from masthead.adapters.models.extractive.signals import Cue
from masthead.domain.articles.documents import Citation
from masthead.domain.panel.panel import Member
from masthead.ports import Declined
from masthead.prompts.issue.piece import Line, Passage, Piece, WritePiece

Part = Literal["happened", "matters", "do", "body"]

GOOD = 0.75  # the worth that a sentence needs to be quoted when the piece is already long enough

_LENGTHS = {"deep_dive": (4, 6), "reading_stack": (1, 2), "column": (2, 3)}
_ROUNDED = {Cue.REASON: 0.45, Cue.ADVICE: 0.3, Cue.CAVEAT: 0}
"""What a deep dive has one of, if the source has one with this share of its best sentence's worth."""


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
    return Piece(paragraphs=[_passage(part, article, excerpts) for part, excerpts in _labelled(chosen)])


def _chosen(free: Sequence[Excerpt], fewest: int, most: int, columnist: Member | None) -> list[Excerpt]:
    """The main point first; then, if there is room, what a summary of results alone would leave out."""

    def worth(excerpt: Excerpt) -> float:
        return excerpt.interest(columnist) if columnist else excerpt.worth

    chosen = best(free, 1, by=lambda excerpt: excerpt.worth - excerpt.shows(Cue.CAVEAT))
    top = worth(chosen[0])
    wanted = _ROUNDED if most > len(_ROUNDED) else {}
    for signal, share in wanted.items():
        if not any(excerpt.shows(signal) for excerpt in chosen):
            chosen += best((e for e in free if e.shows(signal) and worth(e) >= share * top), 1, worth, beside=chosen)
    chosen += best((e for e in free if worth(e) >= GOOD), most - len(chosen), worth, beside=chosen)
    chosen += best(free, fewest - len(chosen), worth, beside=chosen)
    return sorted(chosen, key=lambda excerpt: excerpt.number)


def _labelled(chosen: Sequence[Excerpt]) -> list[tuple[Part, list[Excerpt]]]:
    """The source's order is kept, apart from advice, which goes last.

    A label is used once. "What happened" can only open the piece, and "Why it matters" cannot.
    """
    paragraphs: list[tuple[Part, list[Excerpt]]] = []
    for excerpt in sorted(chosen, key=lambda excerpt: _part(excerpt) == "do"):
        part, used = _part(excerpt), [label for label, _ in paragraphs]
        out_of_turn = part == ("happened" if used else "matters") or part in used
        if out_of_turn and [part] != used[-1:]:
            part = "body"
        if [part] == used[-1:]:
            paragraphs[-1][1].append(excerpt)
        else:
            paragraphs.append((part, [excerpt]))
    return paragraphs


def _part(excerpt: Excerpt) -> Part:
    if excerpt.shows(Cue.ADVICE):
        return "do"
    if excerpt.shows(Cue.EVENT):
        return "happened"
    return "matters" if excerpt.shows(Cue.REASON) and not excerpt.shows(Cue.CAVEAT) else "body"


def _passage(part: Part, article: str, excerpts: Sequence[Excerpt]) -> Passage:
    citations = (Citation(article=article, sentence=excerpt.number) for excerpt in excerpts)
    return Passage(part=part, sentences=[Line(kind="quote", citations=[c], text="") for c in citations])
