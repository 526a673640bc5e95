"""Draft: the moderator writes each piece, and code sets the debate's results around them."""

from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.curation.revisions import Base
from masthead.domain.debate.disputes import Contest
from masthead.domain.issue.disclosure import frequent_publishers
from masthead.domain.issue.draft import Draft, Section, numbered
from masthead.domain.issue.front import handed_over, joined, objection, thesis_section
from masthead.domain.issue.plan import Plan, PlannedPiece
from masthead.domain.issue.sections import plain_paragraph, split_section, teller
from masthead.domain.runs.run import Source
from masthead.domain.values import counted
from masthead.prompts.issue.piece import WritePiece
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage
from masthead.store.runs import RunStore


def draft(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "draft")
    sentences = stage.run_store.draft.once(lambda: _issue(stage)).sentences.values()
    facts = sum(sentence.kind == "fact" for sentence in sentences)
    return f"The draft has {counted(facts, 'fact')} and {counted(len(sentences) - facts, 'opinion')}."


def _issue(stage: Stage) -> Draft:
    """The lead is written first, so that the other pieces can keep clear of it."""
    run_store = stage.run_store
    plan, base = run_store.plan.need(), run_store.base.get()
    around = _around_the_pieces(run_store, plan)
    if base:
        around = _carried_over(around, base, instructed=bool(stage.run.directions.instruction))
    subject, front, *closing = around.sections
    writer = _Writer(stage, plan, run_store.challenge.need().contests, base)
    if writer.loses_the_objection(front):
        front = front.with_paragraphs((*front.paragraphs, *objection(run_store.thesis.need())))

    lead = stage.asker.each(lambda piece: writer.write(piece, front), plan.pieces[:1], "Writing the lead")
    if lead:
        front, lead[0] = joined(front, lead[0])
    rest = stage.asker.each(lambda piece: writer.write(piece, front, lead), plan.pieces[1:], "Writing the rest")
    return numbered(around.with_sections((subject, front, *lead, *rest, *closing)), base.retired if base else ())


def _around_the_pieces(run_store: RunStore, plan: Plan) -> Draft:
    """A dispute gets a place of its own only if members really differ, and no piece tells it."""
    result, threads = run_store.thesis.need(), run_store.threads.need()
    cited = {citation.article for citation in result.thesis.citations} if result.thesis else set()
    drawn_on = dict.fromkeys(article for thread in threads.covering(cited) for article in thread.articles)
    splits = (
        split_section(number, contest, run_store.evidence_for(contest.dispute), quotations=0)
        for number, contest in enumerate(run_store.challenge.need().contests)
        if contest.is_open and not teller(contest, plan.pieces)
    )
    sections: tuple[Section, ...] = (Section(kind="subject", paragraphs=()), thesis_section(result, drawn_on))
    if run_store.run.panel.issue.split:
        sections += tuple(splits)
    return Draft(sections=sections, no_conclusion=result.no_conclusion)


def _carried_over(fresh: Draft, base: Base, instructed: bool) -> Draft:
    """A revision keeps what the curator read. Only an instruction renews the subject or the thesis."""
    (subject, thesis), (new_subject, new_thesis) = base.sections("subject", "thesis"), fresh.sections[:2]
    rethought = instructed and fresh.thesis != base.draft.thesis
    sections = (
        new_subject if instructed and not subject.has_curators_words else subject,
        new_thesis if rethought else thesis,
        *base.sections("split", "own"),
    )
    return Draft(sections=sections, no_conclusion=(fresh if rethought else base.draft).no_conclusion)


@dataclass(frozen=True)
class _Writer:
    stage: Stage
    plan: Plan
    contests: Sequence[Contest]
    base: Base | None

    def loses_the_objection(self, front: Section) -> bool:
        """In a revision: the thesis stays, and the piece that held its objection is dropped or written again."""
        if not (self.base and self.base.draft.part("objection")):
            return False
        kept = (front, *filter(None, map(self._kept, self.plan.pieces)))
        is_the_panels = any(sentence.author == "model" for sentence in front.part("thesis"))
        return is_the_panels and not any(section.part("objection") for section in kept)

    def write(self, piece: PlannedPiece, front: Section, written: Sequence[Section] = ()) -> Section:
        if kept := self._kept(piece):
            return kept
        stage, run_store = self.stage, self.stage.run_store
        section, current = stage.panel.section(piece.section), self._current(piece)
        told = next((contest for contest in self.contests if teller(contest, self.plan.pieces) == piece), None)
        untold = (contest for contest in self.contests if not teller(contest, self.plan.pieces))
        others = [contest for contest in untold if set(contest.dispute.articles) & set(piece.articles)]
        thread = run_store.threads.need().with_story(piece.articles[0])
        interests = self._interests(piece)
        question = WritePiece(
            panel=stage.panel,
            member=stage.panel.moderator,
            run=stage.run,
            piece=piece,
            section=section,
            evidence=run_store.evidence(dict.fromkeys((*piece.articles, *(source.id for source in interests)))),
            sources=run_store.sources,
            verdicts=run_store.verdicts_on(piece.articles),
            thread=thread if thread and set(thread.articles) == set(piece.articles) else None,
            contests=[told] if told else others,
            tells=told is not None,
            front=front.paragraphs,
            takes_over=handed_over(front, piece) if piece == self.plan.pieces[0] else (),
            plan=self.plan.pieces,
            written=written,
            disclose=interests,
            frequent_publishers=frequent_publishers(self.plan.articles, run_store.sources),
            current="\n".join(paragraph.text for paragraph in current.paragraphs) if current else "",
        )
        if isinstance(reply := stage.asker.answer(question), Missing):
            stage.default(f"“{run_store.sources[piece.articles[0]].title}” is shown by a cited sentence.", reply)
            paragraphs = tuple(plain_paragraph(a, question.verdicts[a], question.evidence) for a in piece.articles)
        else:
            paragraphs = question.paragraphs(reply)
        return Section(
            kind=piece.kind,
            articles=piece.articles,
            key=section.key,
            title=section.title,
            contest=self.contests.index(told) if told and not isinstance(reply, Missing) else None,
            paragraphs=paragraphs,
        )

    def _current(self, piece: PlannedPiece) -> Section | None:
        return self.base.piece(piece, self.stage.panel.section(piece.section).title) if self.base else None

    def _kept(self, piece: PlannedPiece) -> Section | None:
        """The piece as the curator read it, unless the revision has it written again."""
        current, instructed = self._current(piece), bool(self.stage.run.directions.instruction)
        return current if self.base and current and not self.base.must_rewrite(current, instructed) else None

    def _interests(self, piece: PlannedPiece) -> list[Source]:
        """For each seller that the reader first meets in this piece, a story that shows what it sells."""
        shortlisted = self.stage.run_store.shortlisted()
        sources = self.stage.run_store.sources
        earlier = {
            sources[a].publisher for other in self.plan.pieces[: self.plan.pieces.index(piece)] for a in other.articles
        }
        own = [sources[article] for article in piece.articles]
        shown_by: dict[str, Source] = {}
        for source in (*own, *shortlisted.values()):
            if source.sells and source.publisher in {each.publisher for each in own} - earlier:
                shown_by.setdefault(source.publisher, source)
        return list(shown_by.values())
