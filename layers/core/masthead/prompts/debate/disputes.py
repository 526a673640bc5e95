"""The questions of round 2."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from masthead.domain.articles.documents import Citation, Document, Evidence
from masthead.domain.debate.disputes import Basis, Closing, Dispute, Stance, Struck, Turn
from masthead.domain.evidence.checks import check_opinion
from masthead.domain.evidence.flags import rejections
from masthead.prompts.question import Form, Lower, Question

PROPOSITION_WORDS = 60  # twice what is asked for


def proposition_faults(proposition: str, documents: Sequence[Document]) -> list[str]:
    if not 0 < len(proposition.split()) <= PROPOSITION_WORDS:
        return ["a proposition must be one sentence"]
    return rejections(check_opinion(proposition, documents))


class Argument(Form):
    citations: list[Citation]
    argument: str
    basis: Annotated[Basis, Lower]
    exit: Annotated[Literal["stand", "withdraw"], Lower]
    point: str


@dataclass(frozen=True, kw_only=True)
class Argue(Question[Argument]):
    """A turn or, with `closing`, the choice between standing and withdrawing.

    Both use one schema, so that a dispute's advocates read its sources from one cache entry.
    """

    form, template, job = Argument, "debate/argue.md", "debate"
    cached = True

    evidence: Evidence
    dispute: Dispute
    stance: Stance
    turns: Sequence[Turn]
    question: str = ""  # the moderator's
    closing: bool = False
    struck: Sequence[Struck] | None = None  # on the last try, why the closing before it fell short

    def cited(self) -> Iterable[Citation]:
        return (citation for turn in self.turns for citation in turn.citations)

    def faults(self, reply: Argument) -> list[str]:
        said_something = reply.argument or reply.citations or self.closing or reply.exit == "withdraw"
        return [] if said_something else ["the argument is empty"]


class Ruling(Form):
    question: str
    answers_first: Annotated[Stance, Lower]


@dataclass(frozen=True, kw_only=True)
class Moderate(Question[Ruling]):
    form, template, job = Ruling, "debate/moderate.md", "edit"

    sources: Evidence  # of which only the cited sentences are shown
    dispute: Dispute
    turns: Sequence[Turn]


class Weight(Form):
    passage: int
    reason: str
    counts: bool


class Weights(Form):
    passages: list[Weight]


@dataclass(frozen=True, kw_only=True)
class WeighCitations(Question[Weights]):
    """Both sides at once, since "it gives no evidence" fails when the other side cites that evidence."""

    form, template, job = Weights, "debate/weigh.md", "check"

    sources: Evidence  # of which only the cited sentences and their neighbours are shown
    dispute: Dispute
    bases: Mapping[Stance, Basis]
    offered: Sequence[tuple[Stance, Citation]]  # numbered from 1

    def faults(self, reply: Weights) -> list[str]:
        weighed = {weight.passage for weight in reply.passages}
        return [f"passage {n} was not weighed" for n in range(1, len(self.offered) + 1) if n not in weighed]


class LastWord(Form):
    affirm_is_right_that: str
    deny_is_right_that: str
    would_be_settled_by: str


@dataclass(frozen=True, kw_only=True)
class SumUp(Question[LastWord]):
    form, template, job = LastWord, "debate/sum_up.md", "edit"

    sources: Evidence  # of which only the cited sentences are shown
    dispute: Dispute
    turns: Sequence[Turn]
    question: str
    closings: Mapping[Stance, Closing]
