"""Draft: the moderator writes each pick and column, and code sets the debate's results around them."""

from dataclasses import dataclass

from masthead.domain.disputes import Contest
from masthead.domain.documents import Evidence
from masthead.domain.draft import Draft, Paragraph, Section, numbered
from masthead.domain.picks import DEEP_DIVE, Pick
from masthead.domain.sections import opinion, plain_paragraph, split_section, standing_objections, thesis_section
from masthead.domain.values import counted
from masthead.prompts.writing import Shape, WritePiece
from masthead.steps.asking import Missing
from masthead.steps.newsroom import Newsroom
from masthead.steps.sitting import Sitting


def draft(room: Newsroom, run_id: str) -> str:
    sitting = Sitting(room, run_id, "draft")
    sentences = sitting.dossier.draft.once(lambda: _draft(sitting)).sentences.values()
    facts = sum(sentence.kind == "fact" for sentence in sentences)
    return f"The draft has {counted(facts, 'fact')} and {counted(len(sentences) - facts, 'opinion')}."


def _draft(sitting: Sitting) -> Draft:
    dossier = sitting.dossier
    picks, thesis, contests = dossier.picks.need(), dossier.thesis.need(), dossier.challenge.need().contests
    printed = tuple(dict.fromkeys(pick.article for pick in picks.printed))
    desk = _Desk(sitting, dossier.evidence(printed), thesis.thesis.text if thesis.thesis else None, contests)

    pieces = sitting.asker.each(lambda pick: desk.piece(pick, []), picks.picks, "Writing")
    columns = sitting.asker.each(lambda column: desk.piece(column, pieces), picks.columns)
    debated = dossier.debated_evidence()
    subject = opinion("subject", picks.subject) + opinion("preview", picks.preview)
    sections = (
        Section(kind="subject", articles=printed, paragraphs=subject),
        thesis_section(thesis, debated, "curator" if sitting.run.directions.thesis else "model"),
        *(piece for piece in pieces if piece.kind == "deep_dive"),
        *columns,
        *(piece for piece in pieces if piece.kind == "reading_stack"),
        *(split_section(number, contest, debated) for number, contest in enumerate(contests)),
    )
    return numbered(Draft(sections=sections, no_conclusion=thesis.no_conclusion))


@dataclass(frozen=True)
class _Desk:
    sitting: Sitting
    evidence: Evidence
    thesis: str | None
    contests: tuple[Contest, ...]

    def piece(self, pick: Pick, written: list[Section]) -> Section:
        sitting, panel = self.sitting, self.sitting.panel
        source = sitting.dossier.sources[pick.article]
        column = next((column for column in panel.columns if column.key == pick.section), None)
        shape: Shape = "column" if column else "deep_dive" if pick.section == DEEP_DIVE else "reading_stack"
        verdicts = sitting.dossier.verdicts_on([source.id])[source.id]
        used = Draft(sections=tuple(written)).sentences_cited(source.id)
        reply = sitting.asker.answer(
            WritePiece(
                panel=panel,
                member=panel.moderator,
                run=sitting.run,
                thesis=self.thesis,
                evidence=self.evidence,
                source=source,
                shape=shape,
                title=column.title if column else "",
                columnist=panel.member(column.member) if column else None,
                reason=pick.reason,
                verdicts=verdicts,
                contests=[contest for contest in self.contests if source.id in contest.dispute.articles],
                taken=used,
            )
        )
        if isinstance(reply, Missing):
            sitting.default(f"“{source.title}” is shown by a cited sentence.", reply)
            body = [plain_paragraph(source.id, verdicts, self.evidence, used)]
        else:
            body = reply.body(self.evidence)
        paragraphs = (*body, *(() if used else self._caveats(source.id)))
        return Section(kind=shape, articles=(source.id,), title=column.title if column else "", paragraphs=paragraphs)

    def _caveats(self, article: str) -> tuple[Paragraph, ...]:
        caveats = (c for c in self.sitting.dossier.framing.need().caveats if c.printed_with(self.evidence) == article)
        framed = tuple(paragraph for caveat in caveats for paragraph in opinion("caveat", caveat.text))
        return framed + standing_objections(article, self.contests)
