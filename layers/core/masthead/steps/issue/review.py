"""Review: every sentence is vetted, then the Reviewer runs the five audits. Nothing unreviewed is published."""

from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.articles.documents import Evidence
from masthead.domain.debate.takes import QuickTakes
from masthead.domain.debate.thesis import Claim
from masthead.domain.issue.draft import Draft, Paragraph, Sentence, certainty, numbered, paragraph_sources
from masthead.domain.issue.review import AUDITS, Audit, Finding, Review, apply
from masthead.domain.issue.sections import plain_paragraph
from masthead.domain.values import counted
from masthead.prompts.debate.thesis import thesis_faults
from masthead.prompts.issue.audit import Correction, RunAudit
from masthead.prompts.issue.piece import Rewrite
from masthead.prompts.question import SENTENCE_LIMIT
from masthead.steps.context import Context
from masthead.steps.evidence.vetting import Problem, vet
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage


def review(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "review")
    run_store = stage.run_store
    earlier = base.findings if (base := run_store.base.get()) else ()
    result = run_store.review.once(
        lambda: Proof(stage, run_store.debated_evidence(), run_store.draft.need(), [*earlier]).read()
    )
    overturned = run_store.draft.need().thesis and not result.draft.thesis
    made = f"The review made {counted(len(result.findings) - len(earlier), 'finding')}"
    return made + (" and overturned the thesis." if overturned else ".")


@dataclass
class Proof:
    """A draft while it is being corrected."""

    stage: Stage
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
        for sentence, changes in zip(sentences, self.stage.asker.each(examine, sentences, "Checking"), strict=True):
            self._apply(sentence.id, changes, "citation")

    def _rewrite(self, sentence: Sentence, problem: Problem) -> Sentence | None:
        if sentence.untouchable:
            return None
        paragraph, sources = self._place(sentence)
        evidence = {source: self.evidence[source] for source in sources}
        panel = self.stage.panel
        reply = self.stage.asker.answer(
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
                plain = plain_paragraph(article, self.stage.run_store.verdicts_on([article])[article], self.evidence)
                section = section.model_copy(update={"paragraphs": (plain, *section.paragraphs)})
                what = f"“{self.evidence[article].title}” is shown by a cited sentence."
                self.stage.default(what, Missing("none of its facts passed the checks"))
            sections.append(section)
        used = [finding.sentence for finding in self.findings]
        self.draft = numbered(self.draft.model_copy(update={"sections": tuple(sections)}), used)

    def _audit(self, audit: Audit) -> None:
        stage, run_store, sentences = self.stage, self.stage.run_store, self.draft.sentences
        reply = stage.asker.answer(
            RunAudit(
                panel=stage.panel,
                member=stage.panel.reviewer,
                question=stage.run.question,
                evidence=self.evidence,
                takes=(run_store.takes.get() or QuickTakes()).takes,
                positions=run_store.positions.values(),
                contests=run_store.challenge.need().contests,
                thesis=run_store.thesis.need(),
                audit=audit,
                draft=self.draft,
                certainty={s.id: certainty(s, run_store.sources) for s in sentences.values() if s.kind == "fact"},
            )
        )
        if isinstance(reply, Missing):
            stage.default("The audits were the checks in code alone.", reply)
            return
        corrections = {c.sentence: c for c in reply.findings if c.changes(sentences)}
        self.discarded += len(reply.findings) - len(corrections)

        def examine(correction: Correction) -> list[tuple[Sentence | None, Problem]]:
            problem = Problem("reviewer", correction.reason)
            return self._changes(correction.applied_to(sentences[correction.sentence]), problem)

        for sentence, changes in zip(corrections, stage.asker.each(examine, list(corrections.values())), strict=True):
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
            faults = thesis_faults(claim, self.stage.run, self.evidence)
            return Problem("code", "; ".join(faults)) if faults else None
        return vet(self.stage.asker, self.stage.panel, sentence, sources, self.evidence)

    def _place(self, sentence: Sentence) -> tuple[Paragraph, list[str]]:
        section, paragraph = next((sec, par) for sec, par, placed in self.draft.placed() if placed.id == sentence.id)
        if sentence.author == "curator":  # who may draw on any source
            return paragraph, list(self.evidence)
        return paragraph, paragraph_sources(section, paragraph, self.evidence)
