"""The questions of round 3."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from masthead.domain.articles.documents import Citation, Evidence, existing, publishers
from masthead.domain.debate.disputes import Contest
from masthead.domain.debate.thesis import Claim, Response, repeated
from masthead.domain.debate.threads import Thread
from masthead.domain.evidence.checks import check_opinion
from masthead.domain.evidence.flags import rejections
from masthead.domain.runs.run import Run, Source
from masthead.domain.values import counted
from masthead.prompts.prose import Passage, paragraphs
from masthead.prompts.question import SENTENCE_LIMIT, Form, Lower, Question

BARE = 4  # words: fewer than this is no condition and no objection


class Thesis(Form):
    citations: list[Citation]
    thesis: str
    opening: list[Passage]
    strongest_objection: int


@dataclass(frozen=True, kw_only=True)
class ProposeThesis(Question[Thesis]):
    """With `proposed` and `responses`, the one refinement."""

    form, template, job = Thesis, "debate/thesis.md", "edit"
    cached = True

    run: Run
    evidence: Evidence
    contests: Sequence[Contest]
    angles: Sequence[tuple[str, str]]  # a source's id, and a member's angle on it
    threads: Sequence[Thread] = ()
    pairs: Sequence[Sequence[str]] = ()
    noted: Sequence[Source] = ()  # the stories that have a note from the curator
    tired: Sequence[str] = ()  # the stories that may not lead
    current: str = ""  # in a revision, the thesis that the curator read
    proposed: Claim | None = None
    responses: Sequence[Response] = ()

    def claim(self, reply: Thesis) -> Claim:
        return Claim(
            text=" ".join(reply.thesis.split()),
            citations=existing(reply.citations, self.evidence),
            opening=tuple(paragraphs(reply.opening, "opening", self.evidence)) if self.run.has_opening else (),
        )

    def cited(self) -> Iterable[Citation]:
        return (citation for contest in self.contests for turn in contest.turns for citation in turn.citations)

    def faults(self, reply: Thesis) -> list[str]:
        return thesis_faults(self.claim(reply), self.run, self.evidence, self.run.publishers_for_thesis)


def thesis_faults(thesis: Claim, run: Run, evidence: Evidence, least_publishers: int) -> list[str]:
    most = run.panel.rules.thesis_words
    faults = rejections(check_opinion(thesis.text, [evidence[c.article] for c in thesis.citations]))
    if not 0 < len(thesis.text.split()) <= most:
        faults.append(f"the thesis must have from 1 to {most} words")
    if len(publishers(thesis.citations, evidence)) < least_publishers:
        faults.append(f"the thesis must cite real sentences from {counted(least_publishers, 'publisher')} or more")
    if any(source in thesis.text for source in evidence):
        faults.append("the thesis must not hold a source's id")
    if earlier := repeated(thesis.text, run.memory.theses):
        faults.append(f"it repeats a recent thesis: {earlier}")
    return faults


class Reaction(Form):
    point: str
    wrong_if: str
    stance: Annotated[Literal["endorse", "push_back"], Lower]


@dataclass(frozen=True, kw_only=True)
class Respond(Question[Reaction]):
    form, template, job = Reaction, "debate/respond.md", "debate"

    question: str
    thesis: Claim
    sources: Evidence  # of which only the cited sentences are shown
    own_views: Sequence[tuple[str, str]]  # a source's title, and what this member said of it

    def faults(self, reply: Reaction) -> list[str]:
        if max(len(reply.point), len(reply.wrong_if)) > SENTENCE_LIMIT:
            return ["the point and what would prove it wrong are one sentence each"]
        if reply.stance == "endorse" and len(reply.wrong_if.split()) < BARE:
            return ["bare agreement is no answer: name what would prove the thesis wrong"]
        if reply.stance == "push_back" and len(reply.point.split()) < BARE:
            return ["say what your objection is"]
        return []
