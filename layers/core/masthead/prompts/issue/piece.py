"""The writer's question: one piece, from its own sources."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from masthead.domain.articles.documents import Citation, Evidence, existing
from masthead.domain.debate.disputes import Contest
from masthead.domain.debate.threads import Thread
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.evidence.prose import Paragraph, Part
from masthead.domain.issue.draft import Section
from masthead.domain.issue.plan import PlannedPiece
from masthead.domain.issue.sections import opinion
from masthead.domain.panel.sections import SectionSetting
from masthead.domain.runs.run import Run, Source
from masthead.prompts.prose import Line, Passage, paragraphs
from masthead.prompts.question import Form, Question

HEADLINE_WORDS = 24  # twice what is asked for


class Piece(Form):
    reading: list[str]  # nothing uses it: it makes the model read each source for what it says, before it argues
    opening: list[Passage]
    headline: str
    paragraphs: list[Passage]
    other_side: list[Line]
    what_to_do: list[Line]


@dataclass(frozen=True, kw_only=True)
class WritePiece(Question[Piece]):
    form, template, job = Piece, "issue/piece.md", "edit"
    cached = own_sources = salvageable = True

    run: Run
    piece: PlannedPiece
    section: SectionSetting
    evidence: Evidence  # the piece's own sources, and any that `disclose` adds
    sources: Mapping[str, Source]
    verdicts: Mapping[str, Sequence[Verdict]]
    thread: Thread | None = None  # if the piece is the whole of it
    contests: Sequence[Contest] = ()  # on its stories
    tells: bool = False  # it is where the issue tells the first of those disputes
    front: Sequence[Paragraph] = ()  # the thesis, the opening and the objection
    takes_over: Sequence[Part] = ()  # the parts of those that the lead's writer words
    plan: Sequence[PlannedPiece] = ()
    written: Sequence[Section] = ()  # the pieces that are already there
    disclose: Sequence[Source] = ()  # each shows the interest of a publisher that the reader first meets here
    frequent_publishers: Collection[str] = ()  # those with several stories in the issue
    current: str = ""  # in a revision, the piece that the curator read

    def paragraphs(self, reply: Piece) -> tuple[Paragraph, ...]:
        headline = reply.headline if len(reply.headline.split()) <= HEADLINE_WORDS else ""
        advice = [Passage(sentences=reply.what_to_do)] if self.piece.kind == "deep_dive" else []
        opening = reply.opening if "opening" in self.takes_over else []
        is_objection, is_open = "objection" in self.takes_over, self.tells and self.contests[0].is_open
        other_side = [Passage(sentences=reply.other_side)] if is_objection or is_open else []
        return (
            *paragraphs(opening, "opening", self.evidence),
            *opinion("headline", headline),
            *paragraphs(reply.paragraphs, "body", self.evidence),
            *paragraphs(other_side, "objection" if is_objection else "open", self.evidence),
            *paragraphs(advice, "do", self.evidence),
        )

    def cited(self) -> Iterable[Citation]:
        for contest in self.contests:
            yield from (citation for turn in contest.turns for citation in turn.citations)
        for article, verdicts in self.verdicts.items():
            yield from (Citation(article=article, sentence=n) for verdict in verdicts for n in verdict.from_article)

    def faults(self, reply: Piece) -> list[str]:
        facts = (line for passage in reply.paragraphs for line in passage.sentences if line.kind != "opinion")
        used = {citation.article for line in facts for citation in existing(line.citations, self.evidence)}
        return [
            f"the piece needs a fact that cites a real sentence of {a}" for a in self.piece.articles if a not in used
        ]
