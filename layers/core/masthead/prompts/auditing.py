"""The Reviewer's question, asked once for each audit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from masthead.domain.articles import Level
from masthead.domain.disputes import Contest
from masthead.domain.documents import Evidence
from masthead.domain.draft import Draft
from masthead.domain.review import Audit
from masthead.domain.takes import Take
from masthead.domain.thesis import ThesisRound
from masthead.prompts.question import Form, Lower, Question


class Correction(Form):
    sentence: str
    reason: str
    action: Annotated[Literal["replace", "delete"], Lower]
    replacement: str


class Corrections(Form):
    findings: list[Correction]


@dataclass(frozen=True, kw_only=True)
class RunAudit(Question[Corrections]):
    """The sources and the transcript are the same for all five audits, and are cached."""

    form, template, job, max_tokens = Corrections, "audit.md", "review", 12_000
    cached = essential = True

    question: str
    evidence: Evidence
    takes: Sequence[Take]
    contests: Sequence[Contest]
    thesis: ThesisRound
    audit: Audit
    draft: Draft
    certainty: Mapping[str, Level]  # of each fact, by sentence id
