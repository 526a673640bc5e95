"""Each member's own answer to a question, and where the answers conflict."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from masthead.domain.articles.documents import Evidence, existing
from masthead.domain.ask.answers import MemberAnswer, between
from masthead.domain.debate.disputes import Dispute
from masthead.domain.runs.run import EarlierReport, View
from masthead.prompts.debate.disputes import proposition_faults
from masthead.prompts.prose import Line
from masthead.prompts.question import Form, Lower, Question, percentage_faults


class OwnAnswer(Form):
    claims: list[Line]
    from_experience: str
    answer: str
    confidence: int
    on_view: Annotated[Literal["none", "agree", "disagree"], Lower]


@dataclass(frozen=True, kw_only=True)
class AnswerAlone(Question[OwnAnswer]):
    """Not cached: the members read at the same moment in separate Lambdas, so each would pay to write."""

    form, template, job = OwnAnswer, "ask/answer.md", "verdict"
    salvageable = True

    question: str
    evidence: Evidence
    view: View | None
    earlier: EarlierReport | None = None

    def faults(self, reply: OwnAnswer) -> list[str]:
        cited = existing((citation for claim in reply.claims for citation in claim.citations), self.evidence)
        return percentage_faults(reply.confidence) + ([] if cited else ["cite at least one real sentence"])


class Conflict(Form):
    affirms: str
    denies: str
    proposition: str


class Conflicts(Form):
    conflicts: list[Conflict]


@dataclass(frozen=True, kw_only=True)
class FindConflicts(Question[Conflicts]):
    form, template, job = Conflicts, "ask/conflicts.md", "edit"
    salvageable = True

    question: str
    positions: Sequence[MemberAnswer]
    evidence: Evidence

    def disputes(self, reply: Conflicts) -> list[Dispute]:
        """Those between two real members, on a proposition that passes the checks."""
        held = {position.member: position for position in self.positions}
        named = (c for c in reply.conflicts if len(held.keys() & {c.affirms, c.denies}) == 2)
        framed = (
            between(held[c.affirms], held[c.denies], " ".join(c.proposition.split()), self.evidence) for c in named
        )
        return [dispute for dispute in framed if not proposition_faults(dispute.proposition, [*self.evidence.values()])]

    def faults(self, reply: Conflicts) -> list[str]:
        fault = "each conflict needs two different members' ids, and one sentence with no figure that the sources lack"
        return [fault] if len(self.disputes(reply)) < len(reply.conflicts) else []
