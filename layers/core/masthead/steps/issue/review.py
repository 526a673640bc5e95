"""Review: every sentence is checked, the Reviewer runs the five audits, and the subject line is written last."""

from dataclasses import dataclass, field

from masthead.domain.errors import Outage
from masthead.domain.issue.disclosure import outdated_disclosures
from masthead.domain.issue.draft import Draft, Section, certainty
from masthead.domain.issue.review import AUDITS, Audit, Review
from masthead.domain.issue.sections import plain_paragraph
from masthead.domain.values import counted
from masthead.prompts.issue.audit import Amendments, RunAudit
from masthead.prompts.issue.subject import WriteSubject
from masthead.steps.context import Context
from masthead.steps.issue.proof import Proof
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage


def review(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "review")
    run_store = stage.run_store
    result = run_store.review.once(lambda: _review(stage))
    earlier = base.findings if (base := run_store.base.get()) else ()
    overturned = run_store.draft.need().thesis and not result.draft.thesis
    made = f"The review made {counted(len(result.findings) - len(earlier), 'finding')}"
    return made + (" and overturned the thesis." if overturned else ".")


def _review(stage: Stage) -> Review:
    run_store, base = stage.run_store, stage.run_store.base.get()
    proof = Proof(stage, run_store.debated_evidence(), run_store.unreviewed_draft(), findings=[])
    earlier = stage.parent().review.need().draft if base else proof.draft
    if base:
        proof.findings, proof.retired = list(base.findings), base.retired
        proof.already_read = {sentence.text for sentence in earlier.sentences.values()}
    proof.check(proof.draft.sections)
    _show_bare_pieces(proof)
    reviewer = _Reviewer(stage, proof)
    for audit in AUDITS if proof.new_in(proof.draft.sections) else ():
        reviewer.audit(audit)
    _write_the_subject(proof)
    proof.findings += outdated_disclosures(earlier, proof.draft, run_store.sources)
    return Review(draft=proof.draft, audits=AUDITS, findings=tuple(proof.findings), discarded=reviewer.discarded)


def _show_bare_pieces(proof: Proof) -> None:
    """A piece that has lost all its facts is shown by cited sentences, before the Reviewer reads it."""
    for place, section in enumerate(proof.draft.sections):
        if section.is_story and not section.settled and all(s.kind == "opinion" for s in section.sentences):
            verdicts = proof.stage.run_store.verdicts_on(section.articles)
            plain = [plain_paragraph(article, verdicts[article], proof.evidence) for article in section.articles]
            proof.put(place, section.with_paragraphs(plain))
            what = f"“{proof.evidence[section.articles[0]].title}” is shown by a cited sentence."
            proof.stage.default(what, Missing("none of its facts passed the checks"))


def _write_the_subject(proof: Proof) -> None:
    """Where a line cannot be had or fails its check, the layout puts a headline in its place."""
    stage, (envelope, *sections) = proof.stage, proof.draft.sections
    stories = [section for section in sections if section.is_story and section.paragraphs]
    had = {paragraph.part for paragraph in envelope.paragraphs}
    if not stories or had >= {"subject", "preview"}:
        return
    base = stage.run_store.base.get()
    question = WriteSubject(
        panel=stage.panel,
        member=stage.panel.moderator,
        run=stage.run,
        draft=proof.draft,
        current="\n".join(paragraph.text for paragraph in base.sections("subject")[0].paragraphs) if base else "",
    )
    if isinstance(reply := stage.asker.answer(question), Missing):
        stage.default("Headlines stand in for the subject and the preview.", reply)
        return
    lines = (*envelope.paragraphs, *(line for line in question.paragraphs(reply) if line.part not in had))
    proof.already_read = {*proof.already_read, *(sentence.text for sentence in envelope.sentences)}
    proof.put(0, Section(kind="subject", articles=stories[0].articles, paragraphs=lines))
    proof.check(proof.draft.sections[:1])


@dataclass
class _Reviewer:
    stage: Stage
    proof: Proof
    discarded: int = 0
    refused: set[int] = field(default_factory=set)  # the places of the sections that the model will not audit
    sources: list[str] = field(init=False)  # kept through the audits, so that they share a cached prefix

    def __post_init__(self) -> None:
        self.sources = self._sources_of(self._auditable())

    def audit(self, audit: Audit) -> None:
        reply = self._ask(audit, self._auditable(), self.sources)
        if isinstance(reply, Missing) and reply.declined:
            self.stage.default("The audits were the checks in code alone.", reply)
            return
        found = self._piece_by_piece(audit, reply) if isinstance(reply, Missing) else reply
        corrections = found.corrections(self.proof.new_in(self._auditable()), self.proof.evidence, "reviewer")
        self.discarded += len(found.findings) - len(corrections)
        self.proof.correct(list(corrections.values()), audit)

    def _piece_by_piece(self, audit: Audit, failure: Missing) -> Amendments:
        """One source that the model refuses must not stop an audit. If nothing can be audited, nothing is published."""
        sections = self.proof.draft.sections
        places = [place for place, section in enumerate(sections) if section.paragraphs and place not in self.refused]
        replies = self.stage.asker.each(
            lambda place: self._ask(audit, [sections[place]], self._sources_of([sections[place]])), places
        )
        answered = [reply for reply in replies if not isinstance(reply, Missing)]
        if not answered:
            raise Outage(
                f"The {audit} audit had {failure.reason}. "
                "Run again to resume, or start over on a stronger model with --fresh."
            )
        for place, reply in zip(places, replies, strict=True):
            if isinstance(reply, Missing):
                self.refused.add(place)
                self.stage.default(
                    f"The part that begins “{sections[place].paragraphs[0].text}” was not audited.", reply
                )
        self.sources = self._sources_of(self._auditable())
        return Amendments(notes=[], findings=[finding for reply in answered for finding in reply.findings])

    def _auditable(self) -> list[Section]:
        return [section for place, section in enumerate(self.proof.draft.sections) if place not in self.refused]

    def _sources_of(self, sections: list[Section]) -> list[str]:
        drawn_on = (section.sources(self.proof.evidence) for section in sections if section.paragraphs)
        return sorted({article for sources in drawn_on for article in sources})

    def _ask(self, audit: Audit, sections: list[Section], sources: list[str]) -> Amendments | Missing:
        stage, run_store, draft = self.stage, self.stage.run_store, Draft(sections=tuple(sections))
        contests = run_store.challenge.need().contests
        return stage.asker.answer(
            RunAudit(
                panel=stage.panel,
                member=stage.panel.reviewer,
                question=stage.run.question,
                evidence=run_store.evidence(sources),
                positions=run_store.positions.values(),
                contests=[contest for contest in contests if set(contest.dispute.articles) & set(sources)],
                thesis=run_store.thesis.need(),
                audit=audit,
                draft=draft,
                certainty={s.id: certainty(s, run_store.sources) for s in draft.sentences.values() if s.kind == "fact"},
            )
        )
