"""The moderator's question once the debate is over: which pieces make the issue."""

from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.articles.documents import Evidence
from masthead.domain.debate.disputes import Contest
from masthead.domain.debate.takes import Take
from masthead.domain.debate.thesis import Claim
from masthead.domain.debate.threads import Thread
from masthead.domain.issue.choosing import Candidates, RunningOrder, held_to_the_rules
from masthead.domain.issue.plan import PlannedPiece
from masthead.domain.runs.run import Run
from masthead.prompts.question import Form, Question, one_sentence


class Assignment(Form):
    section: str
    stories: list[str]
    angle: str
    words: int


class Omission(Form):
    article: str
    reason: str


class NoteAnswer(Form):
    article: str
    followed: bool
    reason: str


class IssuePlan(Form):
    pieces: list[Assignment]
    left_out: list[Omission]
    notes: list[NoteAnswer]


@dataclass(frozen=True, kw_only=True)
class PlanIssue(Question[IssuePlan]):
    form, template, job = IssuePlan, "issue/plan.md", "edit"
    salvageable = True

    run: Run
    candidates: Candidates
    evidence: Evidence
    threads: Sequence[Thread]
    takes: Sequence[Take]
    contests: Sequence[Contest]
    thesis: Claim | None
    current: str = ""  # in a revision, the running order that the curator read

    def order(self, reply: IssuePlan) -> RunningOrder:
        kinds = {section.key: section.kind for section in self.panel.layout}
        planned = (
            PlannedPiece(
                section=piece.section,
                kind=kinds[piece.section],
                articles=tuple(piece.stories),
                angle=one_sentence(piece.angle),
                words=piece.words,
            )
            for piece in reply.pieces
            if piece.section in kinds
        )
        return held_to_the_rules(planned, self.candidates)

    def faults(self, reply: IssuePlan) -> list[str]:
        keys, answered = [section.key for section in self.panel.layout], {note.article for note in reply.notes}
        order = self.order(reply)
        faults = [f"there is no section {piece.section}" for piece in reply.pieces if piece.section not in keys]
        if not order.pieces:
            faults.append("plan at least one piece")
        noted = (source.id for source in self.candidates.sources.values() if source.mark.note)
        faults += [f"answer the curator's note on {article}" for article in noted if article not in answered]
        return list(dict.fromkeys(faults + order.breaches))
