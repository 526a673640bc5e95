"""Review: every sentence is vetted, then the Reviewer runs the five audits. Nothing unreviewed is published."""

from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.documents import Evidence
from masthead.domain.draft import Draft, Paragraph, Sentence, certainty, numbered, paragraph_sources
from masthead.domain.review import AUDITS, Audit, Finding, Review, apply
from masthead.domain.sections import plain_paragraph
from masthead.domain.takes import QuickTakes
from masthead.domain.thesis import Claim
from masthead.domain.values import counted
from masthead.prompts.auditing import Correction, RunAudit
from masthead.prompts.concluding import thesis_faults
from masthead.prompts.question import SENTENCE_LIMIT
from masthead.prompts.writing import Rewrite
from masthead.steps.asking import Missing
from masthead.steps.newsroom import Newsroom
from masthead.steps.sitting import Sitting
from masthead.steps.vetting import Problem, vet


def review(room: Newsroom, run_id: str) -> str:
    sitting = Sitting(room, run_id, "review")
    dossier = sitting.dossier
    earlier = base.findings if (base := dossier.base.get()) else ()
    result = dossier.review.once(
        lambda: Proof(sitting, dossier.debated_evidence(), dossier.draft.need(), [*earlier]).read()
    )
    overturned = dossier.draft.need().thesis and not result.draft.thesis
    made = f"The review made {counted(len(result.findings) - len(earlier), 'finding')}"
    return made + (" and overturned the thesis." if overturned else ".")


@dataclass
class Proof:
    """A draft while it is being corrected."""

    sitting: Sitting
    evidence: Evidence
    draft: Draft
    findings: list[Finding]
    discarded: int = 0

    def read(self) -> Review:
        self._vet_every_sentence()
        self._show_bare_picks()
        for audit in AUDITS:
            self._audit(audit)
        return Review(draft=self.draft, audits=AUDITS, findings=tuple(self.findings), discarded=self.discarded)

    def _vet_every_sentence(self) -> None:
        """The first half of the citation audit. A failing sentence is rewritten once, then removed."""

        def examine(sentence: Sentence) -> list[tuple[Sentence | None, Problem]]:
            if (problem := self._problem(sentence)) is None:
                return []
            return self._changes(self._rewrite(sentence, problem), problem)

        sentences = [s for s in self.draft.sentences.values() if s.author == "curator" or not s.settled]
        for sentence, changes in zip(sentences, self.sitting.asker.each(examine, sentences, "Checking"), strict=True):
            self._apply(sentence.id, changes, "citation")

    def _rewrite(self, sentence: Sentence, problem: Problem) -> Sentence | None:
        if sentence.untouchable:
            return None
        paragraph, sources = self._place(sentence)
        evidence = {source: self.evidence[source] for source in sources}
        panel = self.sitting.panel
        reply = self.sitting.asker.answer(
            Rewrite(
                panel=panel,
                member=panel.moderator,
                sentence=sentence,
                problem=problem.reason,
                paragraph=paragraph.sentences,
                evidence=evidence,
            )
        )
        new = None if isinstance(reply, Missing) else reply.sentence(evidence)
        if new is None or new.kind != sentence.kind:  # calling a failed fact an opinion does not mend it
            return None
        return new.model_copy(update={"id": sentence.id, "citations": new.citations or sentence.citations})

    def _show_bare_picks(self) -> None:
        """A pick that has lost all its facts is shown by a cited sentence, before the Reviewer reads it."""
        sections = []
        for section in self.draft.sections:
            if section.is_story and not section.settled and all(s.kind == "opinion" for s in section.sentences):
                article = section.articles[0]
                plain = plain_paragraph(article, self.sitting.dossier.verdicts_on([article])[article], self.evidence)
                section = section.model_copy(update={"paragraphs": (plain, *section.paragraphs)})
                what = f"“{self.evidence[article].title}” is shown by a cited sentence."
                self.sitting.default(what, Missing("none of its facts passed the checks"))
            sections.append(section)
        used = [finding.sentence for finding in self.findings]
        self.draft = numbered(self.draft.model_copy(update={"sections": tuple(sections)}), used)

    def _audit(self, audit: Audit) -> None:
        sitting, dossier, sentences = self.sitting, self.sitting.dossier, self.draft.sentences
        reply = sitting.asker.answer(
            RunAudit(
                panel=sitting.panel,
                member=sitting.panel.reviewer,
                question=sitting.run.question,
                evidence=self.evidence,
                takes=(dossier.takes.get() or QuickTakes()).takes,
                positions=dossier.positions.values(),
                contests=dossier.challenge.need().contests,
                thesis=dossier.thesis.need(),
                audit=audit,
                draft=self.draft,
                certainty={s.id: certainty(s, dossier.sources) for s in sentences.values() if s.kind == "fact"},
            )
        )
        if isinstance(reply, Missing):
            sitting.default("The audits were the checks in code alone.", reply)
            return
        corrections = {c.sentence: c for c in reply.findings if c.changes(sentences)}
        self.discarded += len(reply.findings) - len(corrections)

        def examine(correction: Correction) -> list[tuple[Sentence | None, Problem]]:
            problem = Problem("reviewer", correction.reason)
            return self._changes(correction.applied_to(sentences[correction.sentence]), problem)

        for sentence, changes in zip(corrections, sitting.asker.each(examine, list(corrections.values())), strict=True):
            self._apply(sentence, changes, audit)

    def _changes(self, replacement: Sentence | None, problem: Problem) -> list[tuple[Sentence | None, Problem]]:
        """A replacement must pass the same checks as the draft. If it does not, the sentence goes."""
        further = self._problem(replacement) if replacement and not replacement.untouchable else None
        return [(replacement, problem), *([(None, further)] if further else [])]

    def _apply(self, sentence_id: str, changes: Sequence[tuple[Sentence | None, Problem]], audit: Audit) -> None:
        for replacement, problem in changes:
            if sentence_id in self.draft.sentences:  # it may have gone with one that it leaned on
                by, reason = problem.by, problem.reason[:SENTENCE_LIMIT]
                self.draft, findings = apply(self.draft, sentence_id, replacement, audit=audit, by=by, reason=reason)
                self.findings += findings

    def _problem(self, sentence: Sentence) -> Problem | None:
        paragraph, sources = self._place(sentence)
        if paragraph.part == "thesis" and sentence.author != "curator":
            claim = Claim(text=sentence.text, citations=sentence.citations)
            faults = thesis_faults(claim, self.sitting.run, self.evidence)
            return Problem("code", "; ".join(faults)) if faults else None
        return vet(self.sitting.asker, self.sitting.panel, sentence, sources, self.evidence)

    def _place(self, sentence: Sentence) -> tuple[Paragraph, list[str]]:
        section, paragraph = next((sec, par) for sec, par, placed in self.draft.placed() if placed.id == sentence.id)
        if sentence.author == "curator":  # who may draw on any source
            return paragraph, list(self.evidence)
        return paragraph, paragraph_sources(section, paragraph, self.evidence)
