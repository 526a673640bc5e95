"""What becomes of a sentence once code, and then a model, have read it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from masthead.domain.articles.documents import Citation, Evidence, existing, passage
from masthead.domain.evidence.checks import check_fact, check_opinion
from masthead.domain.evidence.flags import Flag, rejections
from masthead.domain.evidence.prose import Sentence

Status = Literal["supported", "unsupported", "cannot_tell", "unchecked"]
CodeFinding = Literal["clear", "suspicion", "rejection"]


@dataclass(frozen=True)
class SentenceCheck:
    status: Status
    code: CodeFinding  # what code alone made of it
    by: Literal["code", "entailment"]  # which of the two had the last word
    reason: str  # empty when it is supported
    citations: tuple[Citation, ...]  # the source sentences that it rests on; the model may have mended them
    kind: Literal["fact", "opinion"]  # as the model read it, or else as it was given


def flags_on(sentence: Sentence, sources: Evidence, known: Sequence[str], after: str = "") -> tuple[Flag, ...]:
    """`known` names need no source. `after` is what comes just before it."""
    if sentence.author == "code":
        return ()
    if sentence.author == "source":
        if _cited_passages(sentence, sources) == [sentence.text]:
            return ()
        return (Flag(kind="quotation", detail="the quotation differs from its source", rejects=True),)
    if sentence.author == "model" and any(source in sentence.text for source in sources):
        return (Flag(kind="citation", detail="it shows the reader a source's internal id", rejects=True),)
    if sentence.kind == "opinion":
        leans_on = " ".join([*_cited_passages(sentence, sources), after])
        return check_opinion(sentence.text, list(sources.values()), known, leans_on)
    return check_fact(sentence.text, sentence.citations, sources, after)


def _cited_passages(sentence: Sentence, sources: Evidence) -> list[str]:
    return [passage(citation, sources) for citation in existing(sentence.citations, sources)]


def needs_a_model(sentence: Sentence, flags: Sequence[Flag]) -> bool:
    return sentence.author in ("model", "curator") and not rejections(flags)


def code_finding(flags: Sequence[Flag]) -> CodeFinding:
    if rejections(flags):
        return "rejection"
    return "suspicion" if flags else "clear"


def by_code_alone(sentence: Sentence, flags: Sequence[Flag], sources: Evidence) -> SentenceCheck:
    """With no model to settle it, a suspicion stands."""
    reason = "; ".join(rejections(flags) or [flag.detail for flag in flags])
    status: Status = "unsupported" if flags else "supported"
    citations = existing(sentence.citations, sources)
    return SentenceCheck(status, code_finding(flags), "code", reason, citations, sentence.kind)
