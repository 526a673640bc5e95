"""The moderator's questions as editor: what runs, and what it says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from masthead.domain.articles.documents import Citation, Evidence, existing
from masthead.domain.debate.disputes import Contest
from masthead.domain.debate.takes import QuickTakes
from masthead.domain.evaluation.survey import Survey
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.issue.draft import Paragraph, Sentence, quotation
from masthead.domain.panel.panel import Member
from masthead.domain.runs.run import Run, Source
from masthead.prompts.question import SENTENCE_LIMIT, Form, Lower, Question

Shape = Literal["deep_dive", "reading_stack", "column"]
PIECE_SENTENCES = 20  # twice what the longest piece is asked for; each one more would cost a check


class Choice(Form):
    article: str
    reason: str


class ColumnChoice(Form):
    column: str
    article: str
    reason: str


class NoteAnswer(Form):
    article: str
    followed: bool
    reason: str


class Selection(Form):
    picks: list[Choice]
    columns: list[ColumnChoice]
    notes: list[NoteAnswer]
    subject: str
    preview: str


@dataclass(frozen=True, kw_only=True)
class ChoosePicks(Question[Selection]):
    form, template, job = Selection, "issue/picks.md", "edit"
    salvageable = True

    run: Run
    thesis: str | None
    candidates: Sequence[Source]  # in the shortlist's order
    verdicts: Mapping[str, Sequence[Verdict]]
    takes: QuickTakes
    survey: Survey
    contests: Sequence[Contest]
    current: str = ""  # in a revision, the running order that the curator read

    def faults(self, reply: Selection) -> list[str]:
        known = {source.id for source in self.candidates}
        answered = {note.article for note in reply.notes}
        faults = [f"{pick.article} is not a candidate" for pick in reply.picks if pick.article not in known]
        faults += ["choose some picks"] * (not reply.picks)
        return faults + [
            f"answer the curator's note on {source.id}"
            for source in self.candidates
            if source.mark.note and source.id not in answered
        ]


class Line(Form):
    """One sentence. For a `quote`, cite one sentence and leave the text empty."""

    kind: Annotated[Literal["fact", "opinion", "quote"], Lower]
    citations: list[Citation]
    text: str

    def sentence(self, evidence: Evidence) -> Sentence | None:
        """None when there is no sentence to print. A fact keeps its false citations, for the checks to find."""
        real = existing(self.citations, evidence)
        if self.kind == "quote" and real:
            return quotation(real[0], evidence)
        if not 0 < len(text := " ".join(self.text.split())) <= SENTENCE_LIMIT:
            return None
        if self.kind == "opinion":
            return Sentence(text=text, kind="opinion", citations=real)
        return Sentence(text=text, kind="fact", citations=tuple(dict.fromkeys(self.citations)))


class Passage(Form):
    part: Annotated[Literal["happened", "matters", "do", "body"], Lower]
    sentences: list[Line]


class Piece(Form):
    paragraphs: list[Passage]

    def body(self, evidence: Evidence) -> list[Paragraph]:
        paragraphs, room = [], PIECE_SENTENCES
        for passage in self.paragraphs:
            sentences = [sentence for line in passage.sentences if (sentence := line.sentence(evidence))][:room]
            room -= len(sentences)
            paragraphs += [Paragraph(part=passage.part, sentences=tuple(sentences))] * bool(sentences)
        return paragraphs


@dataclass(frozen=True, kw_only=True)
class WritePiece(Question[Piece]):
    """One pick or column. The pieces of an issue share its sources as a cached prefix."""

    form, template, job = Piece, "issue/piece.md", "edit"
    cached = True

    run: Run
    thesis: str | None
    evidence: Evidence  # every printed story
    source: Source
    shape: Shape
    title: str = ""  # a column's
    columnist: Member | None = None
    reason: str = ""  # why it was picked
    verdicts: Sequence[Verdict] = ()
    contests: Sequence[Contest] = ()
    current: str = ""  # in a revision, the piece that the curator read
    taken: frozenset[int] = frozenset()  # sentences of this source that the issue already quotes

    def faults(self, reply: Piece) -> list[str]:
        cited = (c for p in reply.paragraphs for line in p.sentences if line.kind != "opinion" for c in line.citations)
        if any(citation.article == self.source.id for citation in existing(cited, self.evidence)):
            return []
        return [f"the piece needs at least one fact that cites a real sentence of {self.source.id}"]


@dataclass(frozen=True, kw_only=True)
class Rewrite(Question[Line]):
    """The one chance that a failing sentence gets."""

    form, template, job = Line, "issue/rewrite.md", "edit"

    sentence: Sentence
    problem: str
    paragraph: Sequence[Sentence]
    evidence: Evidence  # its paragraph's sources
