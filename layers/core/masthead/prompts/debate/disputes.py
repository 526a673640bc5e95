"""The questions of rounds 1 and 2."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from masthead.domain.articles.documents import Citation, Evidence
from masthead.domain.debate.disputes import Basis, Dispute, Stance, Struck, Turn
from masthead.domain.debate.takes import Position
from masthead.domain.evaluation.survey import Survey
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.evidence.checks import check_opinion
from masthead.domain.evidence.flags import rejections
from masthead.domain.runs.run import Source
from masthead.prompts.question import Form, Lower, Question, percentage_faults


class QuickTake(Form):
    article: str
    line: str
    position: Annotated[Position, Lower]
    confidence: int


class Takes(Form):
    takes: list[QuickTake]


@dataclass(frozen=True, kw_only=True)
class TakeSides(Question[Takes]):
    form, template, job = Takes, "debate/takes.md", "debate"
    salvageable = True

    sources: Sequence[Source]  # in this member's own order
    own: Mapping[str, Verdict]

    def faults(self, reply: Takes) -> list[str]:
        given = {take.article for take in reply.takes}
        lacking = [source.id for source in self.sources if source.id not in given]
        faults = percentage_faults(*(take.confidence for take in reply.takes))
        return faults + ([f"these stories have no take: {', '.join(lacking)}"] if lacking else [])


class Frame(Form):
    candidate: int
    proposition: str
    both_can_be_true: bool
    caveat: str


class Frames(Form):
    frames: list[Frame]


@dataclass(frozen=True, kw_only=True)
class FrameDisputes(Question[Frames]):
    form, template, job = Frames, "debate/frame.md", "edit"
    salvageable = True

    candidates: Sequence[Dispute]
    evidence: Evidence
    verdicts: Mapping[str, Sequence[Verdict]]
    survey: Survey

    def usable(self, reply: Frames) -> dict[int, Frame]:
        """The frames that can be used, by their candidate's number."""
        return {
            frame.candidate: frame
            for frame in reply.frames
            if 1 <= frame.candidate <= len(self.candidates)
            and not proposition_faults(frame.proposition, self.candidates[frame.candidate - 1], self.evidence)
        }

    def faults(self, reply: Frames) -> list[str]:
        usable = self.usable(reply)
        return [
            f"candidate {number} needs a one-sentence proposition with no figure or name that its sources lack"
            for number in range(1, len(self.candidates) + 1)
            if number not in usable
        ]


def proposition_faults(proposition: str, dispute: Dispute, evidence: Evidence) -> list[str]:
    if not 0 < len(proposition.split()) <= 60:
        return ["the proposition must be one sentence"]
    return rejections(check_opinion(proposition, [evidence[article] for article in dispute.articles]))


class Argument(Form):
    citations: list[Citation]
    argument: str
    basis: Annotated[Basis, Lower]
    exit: Annotated[Literal["stand", "withdraw"], Lower]
    point: str


@dataclass(frozen=True, kw_only=True)
class Argue(Question[Argument]):
    """A turn or, with `closing`, the choice between standing and withdrawing.

    Both use one schema, so that every advocate reads the sources from one cache entry.
    """

    form, template, job = Argument, "debate/argue.md", "debate"
    cached = True

    evidence: Evidence
    dispute: Dispute
    stance: Stance
    turns: Sequence[Turn]
    closing: bool = False
    struck: Sequence[Struck] | None = None  # on the last try, why the closing before it fell short

    def faults(self, reply: Argument) -> list[str]:
        return (
            []
            if reply.argument or reply.citations or self.closing or reply.exit == "withdraw"
            else ["the argument is empty"]
        )


class Ruling(Form):
    next: Annotated[Literal["continue", "reframe", "close"], Lower]
    speaks_first: Annotated[Stance, Lower]
    proposition: str


@dataclass(frozen=True, kw_only=True)
class Moderate(Question[Ruling]):
    form, template, job = Ruling, "debate/moderate.md", "edit"

    evidence: Evidence
    dispute: Dispute
    turns: Sequence[Turn]

    def faults(self, reply: Ruling) -> list[str]:
        reframes = reply.next == "reframe"
        return proposition_faults(reply.proposition, self.dispute, self.evidence) if reframes else []
