"""Draft: the moderator writes each pick and column, and code sets the debate's results around them."""

from dataclasses import dataclass

from masthead.domain.articles.documents import Evidence
from masthead.domain.curation.revisions import Base
from masthead.domain.debate.disputes import Contest
from masthead.domain.issue.draft import Draft, Paragraph, Section, numbered
from masthead.domain.issue.plan import Pick
from masthead.domain.issue.sections import opinion, plain_paragraph, split_section, standing_objections, thesis_section
from masthead.domain.panel.sections import DEEP_DIVE
from masthead.domain.values import counted
from masthead.prompts.issue.piece import Shape, WritePiece
from masthead.steps.ask.answers import report
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage

_ORDER = ("subject", "thesis", "deep_dive", "column", "reading_stack", "split", "own")


def draft(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "draft")
    write = _issue if stage.run.kind == "week" else report
    sentences = stage.run_store.draft.once(lambda: write(stage)).sentences.values()
    facts = sum(sentence.kind == "fact" for sentence in sentences)
    return f"The draft has {counted(facts, 'fact')} and {counted(len(sentences) - facts, 'opinion')}."


def _issue(stage: Stage) -> Draft:
    run_store = stage.run_store
    picks, base = run_store.plan.need(), run_store.base.get()
    printed = tuple(dict.fromkeys(pick.article for pick in picks.printed))
    first = _around_the_stories(stage, printed)
    around = _carried_over(first, base, instructed=bool(stage.run.directions.instruction)) if base else first
    desk = _Desk(stage, run_store.evidence(printed), around.thesis, run_store.challenge.need().contests, base)

    pieces = stage.asker.each(lambda pick: desk.piece(pick, []), picks.picks, "Writing")
    columns = stage.asker.each(lambda column: desk.piece(column, pieces), picks.columns)
    sections = sorted((*around.sections, *pieces, *columns), key=lambda section: _ORDER.index(section.kind))
    return numbered(around.model_copy(update={"sections": tuple(sections)}), base.retired if base else ())


def _around_the_stories(stage: Stage, printed: tuple[str, ...]) -> Draft:
    run_store = stage.run_store
    thesis, debated = run_store.thesis.need(), run_store.debated_evidence()
    sections = (
        Section(kind="subject", articles=printed, paragraphs=()),
        thesis_section(thesis, debated),
        *(
            split_section(number, contest, debated)
            for number, contest in enumerate(run_store.challenge.need().contests)
        ),
    )
    return Draft(sections=sections, no_conclusion=thesis.no_conclusion)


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
class _Desk:
    stage: Stage
    evidence: Evidence
    thesis: str | None
    contests: tuple[Contest, ...]
    base: Base | None

    def piece(self, pick: Pick, written: list[Section]) -> Section:
        stage, panel = self.stage, self.stage.panel
        source = stage.run_store.sources[pick.article]
        column = next((column for column in panel.columns if column.key == pick.section), None)
        shape: Shape = "column" if column else "deep_dive" if pick.section == DEEP_DIVE else "reading_stack"
        title = column.title if column else ""
        current = self.base.story(source.id, shape, title) if self.base else None
        if current and not self._must_rewrite(current):
            return current
        verdicts = stage.run_store.verdicts_on([source.id])[source.id]
        used = Draft(sections=tuple(written)).sentences_cited(source.id)
        reply = stage.asker.answer(
            WritePiece(
                panel=panel,
                member=panel.moderator,
                run=stage.run,
                thesis=self.thesis,
                evidence=self.evidence,
                source=source,
                shape=shape,
                title=title,
                columnist=panel.member(column.member) if column else None,
                reason=pick.reason,
                verdicts=verdicts,
                contests=[contest for contest in self.contests if source.id in contest.dispute.articles],
                current=" ".join(sentence.text for sentence in current.sentences) if current else "",
                taken=used,
            )
        )
        if isinstance(reply, Missing):
            stage.default(f"“{source.title}” is shown by a cited sentence.", reply)
            body = [plain_paragraph(source.id, verdicts, self.evidence, used)]
        else:
            body = reply.body(self.evidence)
        paragraphs = (*body, *(() if used else self._caveats(source.id)))
        return Section(kind=shape, articles=(source.id,), title=title, paragraphs=paragraphs)

    def _must_rewrite(self, piece: Section) -> bool:
        stale = self.base is not None and piece.articles[0] in self.base.stale
        return (stale or bool(self.stage.run.directions.instruction)) and not piece.has_curators_words

    def _caveats(self, article: str) -> tuple[Paragraph, ...]:
        caveats = (c for c in self.stage.run_store.framing.need().caveats if c.printed_with(self.evidence) == article)
        framed = tuple(paragraph for caveat in caveats for paragraph in opinion("caveat", caveat.text))
        return framed + standing_objections(article, self.contests)
