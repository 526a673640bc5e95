"""The question of round 1."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from masthead.domain.debate.takes import Belief, Position
from masthead.domain.debate.threads import Thread
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.runs.run import Source
from masthead.prompts.question import Form, Lower, Question, percentage_faults


class QuickTake(Form):
    article: str
    line: str
    position: Annotated[Position, Lower]
    confidence: int


class OwnOpinion(Form):
    proposition: int
    reason: str
    belief: Annotated[Belief, Lower]
    confidence: int


class Takes(Form):
    takes: list[QuickTake]
    opinions: list[OwnOpinion]


@dataclass(frozen=True, kw_only=True)
class TakeSides(Question[Takes]):
    form, template, job = Takes, "debate/takes.md", "debate"
    salvageable = True

    threads: Mapping[int, Thread]  # by a number that says nothing of their rank, in this member's own order
    sources: Mapping[str, Source]
    own: Mapping[str, Verdict]

    def faults(self, reply: Takes) -> list[str]:
        taken, answered = {take.article for take in reply.takes}, {opinion.proposition for opinion in reply.opinions}
        return [
            *percentage_faults(*(take.confidence for take in reply.takes), *(o.confidence for o in reply.opinions)),
            *(f"the story {article} has no take" for article in self.sources if article not in taken),
            *(
                f"proposition {number} has no opinion"
                for number, thread in self.threads.items()
                if thread.proposition and number not in answered
            ),
        ]
