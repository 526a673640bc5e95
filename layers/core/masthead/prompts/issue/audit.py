"""The questions that correct a draft: the writer's chance to mend it, and the Reviewer's audits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from masthead.domain.articles.article import Level
from masthead.domain.articles.documents import Citation, Evidence
from masthead.domain.ask.answers import MemberAnswer
from masthead.domain.debate.disputes import Contest
from masthead.domain.debate.thesis import ThesisRound
from masthead.domain.evidence.prose import Sentence
from masthead.domain.issue.draft import Draft
from masthead.domain.issue.review import Audit, Correction, FoundBy
from masthead.prompts.prose import Line
from masthead.prompts.question import Form, Lower, Question, one_sentence


class Amendment(Form):
    sentence: str
    reason: str
    action: Annotated[Literal["replace", "delete"], Lower]
    replacement: str
    citations: list[Citation]

    def correction(self, target: Sentence, evidence: Evidence, by: FoundBy) -> Correction | None:
        """None if it changes nothing. A replacement keeps its kind: calling a fact an opinion does not mend it."""
        reason = one_sentence(self.reason)
        if self.action == "delete":
            return Correction(target.id, None, by, reason, reread=True)
        line = Line(kind=target.kind, citations=self.citations or list(target.citations), text=self.replacement)
        new = line.sentence(evidence)
        if new is None or (new.text, new.citations) == (target.text, target.citations):
            return None
        return Correction(target.id, new.with_id(target.id), by, reason)


class Amendments(Form):
    notes: list[str]  # nothing uses them: they make the model look before it rules
    findings: list[Amendment]

    def corrections(self, sentences: Mapping[str, Sentence], evidence: Evidence, by: FoundBy) -> dict[str, Correction]:
        """By sentence, for those that name one of these sentences and change it."""
        found = (a.correction(sentences[a.sentence], evidence, by) for a in self.findings if a.sentence in sentences)
        return {correction.sentence: correction for correction in found if correction}


@dataclass(frozen=True, kw_only=True)
class Mend(Question[Amendments]):
    """The one chance that a section's failing sentences get."""

    form, template, job = Amendments, "issue/mend.md", "edit"

    draft: Draft  # of that section alone
    problems: Mapping[str, str]  # by sentence id
    evidence: Evidence

    def cited(self) -> Iterable[Citation]:
        return (citation for sentence in self.draft.sentences.values() for citation in sentence.citations)


@dataclass(frozen=True, kw_only=True)
class RunAudit(Question[Amendments]):
    """The sources and the transcript are the same for all five audits, and are cached."""

    form, template, job, max_tokens = Amendments, "issue/audit.md", "review", 12_000
    cached = True

    question: str
    evidence: Evidence
    positions: Sequence[MemberAnswer]
    contests: Sequence[Contest]
    thesis: ThesisRound
    audit: Audit
    draft: Draft
    certainty: Mapping[str, Level]  # of each fact, by sentence id

    def cited(self) -> Iterable[Citation]:
        return (citation for sentence in self.draft.sentences.values() for citation in sentence.citations)
