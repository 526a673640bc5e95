"""The Reviewer's question, asked once for each audit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from masthead.domain.articles.article import Level
from masthead.domain.articles.documents import Evidence
from masthead.domain.ask.answers import MemberAnswer
from masthead.domain.debate.disputes import Contest
from masthead.domain.debate.takes import Take
from masthead.domain.debate.thesis import ThesisRound
from masthead.domain.issue.draft import Draft, Sentence
from masthead.domain.issue.review import Audit
from masthead.prompts.question import Form, Lower, Question


class Correction(Form):
    sentence: str
    reason: str
    action: Annotated[Literal["replace", "delete"], Lower]
    replacement: str

    def changes(self, sentences: Mapping[str, Sentence]) -> bool:
        """Whether it names a real sentence, and deletes it or gives different words for it."""
        target = sentences.get(self.sentence)
        return target is not None and (self.action == "delete" or self.replacement not in ("", target.text))

    def applied_to(self, target: Sentence) -> Sentence | None:
        """The Reviewer adds no evidence, so a replacement keeps the citations that it had."""
        if self.action == "delete":
            return None
        return target.model_copy(
            update={"text": " ".join(self.replacement.split()), "author": "model", "settled": target.untouchable}
        )


class Corrections(Form):
    findings: list[Correction]


@dataclass(frozen=True, kw_only=True)
class RunAudit(Question[Corrections]):
    """The sources and the transcript are the same for all five audits, and are cached."""

    form, template, job, max_tokens = Corrections, "issue/audit.md", "review", 12_000
    cached = essential = True

    question: str
    evidence: Evidence
    takes: Sequence[Take]
    positions: Sequence[MemberAnswer]
    contests: Sequence[Contest]
    thesis: ThesisRound
    audit: Audit
    draft: Draft
    certainty: Mapping[str, Level]  # of each fact, by sentence id
