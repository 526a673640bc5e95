"""A draft while it is being corrected. Every new sentence, whoever wrote it, goes through the same check."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from masthead.domain.articles.documents import Evidence
from masthead.domain.debate.thesis import Claim
from masthead.domain.evidence.prose import Sentence
from masthead.domain.evidence.rulings import SentenceCheck
from masthead.domain.issue.draft import Draft, Section, numbered, replaced
from masthead.domain.issue.review import Audit, Correction, Finding, apply, warning
from masthead.prompts.debate.thesis import thesis_faults
from masthead.prompts.issue.audit import Mend
from masthead.prompts.question import one_sentence
from masthead.steps.evidence.paragraphs import check_paragraph
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage

Checks = Mapping[str, SentenceCheck]
"""By sentence id."""


@dataclass
class Proof:
    stage: Stage
    evidence: Evidence
    draft: Draft
    findings: list[Finding]
    already_read: Collection[str] = ()  # the wording of the sentences that an earlier revision's review saw
    retired: list[str] = field(default_factory=list)  # ids that a new sentence must not take

    def new_in(self, sections: Iterable[Section]) -> dict[str, Sentence]:
        """The curator has had every warning about the others."""
        sentences = (sentence for section in sections for sentence in section.sentences)
        return {s.id: s for s in sentences if not (s.untouchable and s.text in self.already_read)}

    def put(self, place: int, section: Section) -> None:
        self.retired += self.draft.sentences
        self.draft = numbered(self.draft.with_section(place, section), self.retired)

    def check(self, sections: Sequence[Section]) -> None:
        self._check(sections, self.new_in(sections), "citation")

    def correct(self, corrections: Sequence[Correction], audit: Audit) -> None:
        """A replacement must pass the same check as the draft, and has the same one chance to be mended."""
        rewritten = self._apply_all(corrections, audit)
        self._check(self._holding(rewritten), rewritten, audit)

    def _check(self, sections: Sequence[Section], names: Collection[str], audit: Audit) -> None:
        """A failing sentence is mended once, and removed if it fails again."""
        examined = self.stage.asker.each(lambda section: self._examine(section, names), sections, "Checking")
        mends = [correction for _, corrections in examined for correction in corrections]
        checks = {name: check for found, _ in examined for name, check in found.items()}
        for correction in mends:
            checks.pop(correction.sentence, None)
        self._settle(checks, audit)
        mended = self._apply_all(mends, audit)
        for checks_again in self.stage.asker.each(lambda s: self._checks(s, mended), self._holding(mended)):
            self._settle(checks_again, audit)

    def _apply_all(self, corrections: Sequence[Correction], audit: Audit) -> set[str]:
        """Gives the ids of the sentences that now have new words."""
        rewritten = set()
        for correction in corrections:
            target = self.draft.sentences.get(correction.sentence)
            if target and correction.replacement and not target.untouchable:
                rewritten.add(target.id)
            self._apply(correction, audit)
        return rewritten

    def _holding(self, names: Collection[str]) -> list[Section]:
        return [s for s in self.draft.sections if any(sentence.id in names for sentence in s.sentences)]

    def _examine(self, section: Section, names: Collection[str]) -> tuple[Checks, list[Correction]]:
        new = {sentence.id: sentence for sentence in section.sentences if sentence.id in names}
        checks = self._checks(section, new)
        free = {name: sentence for name, sentence in new.items() if not sentence.untouchable}
        failed = {name: checks[name] for name in free if checks[name].status in ("unsupported", "cannot_tell")}
        if not failed:
            return checks, []
        reply = self.stage.asker.answer(
            Mend(
                panel=self.stage.panel,
                member=self.stage.panel.moderator,
                draft=Draft(sections=(section,)),
                problems={name: check.reason for name, check in failed.items()},
                evidence=section.sources(self.evidence),
            )
        )
        if isinstance(reply, Missing):
            return checks, []
        return checks, [
            Correction(name, mend.replacement, failed[name].by, one_sentence(failed[name].reason), mend.reread)
            if name in failed
            else mend
            for name, mend in reply.corrections(free, self.evidence, "entailment").items()
        ]

    def _checks(self, section: Section, names: Collection[str]) -> Checks:
        """The thesis is a view, so only code and the audits judge it."""
        theses = [s for p in section.paragraphs if p.part == "thesis" for s in p.sentences if s.author == "model"]
        sentences = section.sentences
        context = [s.id for s in sentences if s.id not in names or s in theses]
        found = check_paragraph(
            self.stage.asker, self.stage.panel, sentences, section.sources(self.evidence), unquestioned=context
        )
        checks = {sentence.id: check for sentence, check in zip(sentences, found, strict=True)}
        checks |= {thesis.id: self._thesis_check(thesis) for thesis in theses}
        return {name: check for name, check in checks.items() if name in names}

    def _thesis_check(self, thesis: Sentence) -> SentenceCheck:
        """The Reviewer may narrow it to what one publisher bears out."""
        claim = Claim(text=thesis.text, citations=thesis.citations)
        faults = thesis_faults(claim, self.stage.run, self.evidence, least_publishers=1)
        if faults:
            return SentenceCheck("unsupported", "rejection", "code", "; ".join(faults), thesis.citations, "opinion")
        return SentenceCheck("supported", "clear", "code", "", thesis.citations, "opinion")

    def _settle(self, checks: Checks, audit: Audit) -> None:
        """What a model left open is printed with a warning, unless code has a doubt too and no model has read it."""
        for name, check in checks.items():
            if (sentence := self.draft.sentences.get(name)) is None:
                continue  # it went with one that it leaned on
            reason = one_sentence(check.reason)
            if check.status == "supported":
                if check.kind == "fact" and check.citations:
                    self.draft = replaced(self.draft, sentence.as_fact(check.citations))
            elif check.status == "unsupported" or (check.status == "unchecked" and check.code != "clear"):
                self._apply(Correction(name, None, check.by, reason), audit)
            else:
                self.findings.append(warning(sentence, audit, check.by, reason))

    def _apply(self, correction: Correction, audit: Audit) -> None:
        if correction.sentence in self.draft.sentences:
            self.draft, findings = apply(self.draft, correction, audit)
            self.findings += findings
            self.retired.append(correction.sentence)
