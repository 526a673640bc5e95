"""The one question of a ranking."""

from dataclasses import dataclass
from typing import Annotated

from masthead.domain.articles.documents import Citation, Evidence, existing
from masthead.domain.ask.ranking import Answer
from masthead.prompts.question import Form, Lower, Question, percentage_faults


class ItemJudgment(Form):
    citations: list[Citation]
    reason: str
    answer: Annotated[Answer, Lower]
    confidence: int
    next_step: str


@dataclass(frozen=True, kw_only=True)
class JudgeItem(Question[ItemJudgment]):
    """One member, one item. The persona is what is cached, since each member reads every item."""

    form, template, job, max_tokens = ItemJudgment, "ask/item.md", "verdict", 4_000
    cached = salvageable = True

    question: str
    evidence: Evidence

    def faults(self, reply: ItemJudgment) -> list[str]:
        faults = percentage_faults(reply.confidence)
        if not existing(reply.citations, self.evidence):
            faults.append("cite at least one real sentence")
        return faults
