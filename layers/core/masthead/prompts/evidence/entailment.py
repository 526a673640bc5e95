"""The entailment check: one claim and its cited passages, and nothing of the debate."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from masthead.domain.articles.documents import Citation, Evidence
from masthead.prompts.question import Form, Question

Test = Literal["follows", "supports", "undermines", "asserts"]
"""The claim follows from the passages; they are evidence for it; against it; or they make or imply it."""


class Entailment(Form):
    reason: str
    holds: bool


@dataclass(frozen=True, kw_only=True)
class Entails(Question[Entailment]):
    form, template, job, max_tokens = Entailment, "evidence/entailment.md", "check", 3_000
    cached = True

    claim: str
    citations: Sequence[Citation]  # all of which exist
    evidence: Evidence
    test: Test = "follows"
    suspicions: Sequence[str] = ()  # raised by the checks in code
