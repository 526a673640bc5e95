"""The fact check: one paragraph beside its whole sources, and nothing of the debate."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from masthead.domain.articles.documents import Citation, Evidence
from masthead.domain.evidence.prose import Sentence
from masthead.prompts.question import Form, Lower, Question


class Support(Form):
    source: str
    sentences: list[int]


class SentenceRuling(Form):
    n: int
    fault: str
    ruling: Annotated[Literal["supported", "opinion", "unsupported", "cannot_tell"], Lower]
    cite: list[Support]

    @property
    def citations(self) -> list[Citation]:
        return [Citation(article=each.source, sentence=number) for each in self.cite for number in each.sentences]


class FactCheck(Form):
    sentences: list[SentenceRuling]


@dataclass(frozen=True, kw_only=True)
class CheckFacts(Question[FactCheck]):
    form, template, job = FactCheck, "evidence/paragraph.md", "check"
    cached = salvageable = True

    sentences: Sequence[Sentence]  # the whole paragraph, numbered from 1
    doubts: Mapping[int, Sequence[str]]  # the numbers of the sentences to rule on, each with code's suspicions
    evidence: Evidence
    before: str = ""

    def cited(self) -> Iterable[Citation]:
        return (citation for sentence in self.sentences for citation in sentence.citations)

    def faults(self, reply: FactCheck) -> list[str]:
        ruled = [ruling.n for ruling in reply.sentences]
        return [f"sentence {number} needs exactly one ruling" for number in self.doubts if ruled.count(number) != 1]
