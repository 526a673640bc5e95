"""The questions that members answer alone, before any debate."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from masthead.domain.articles.documents import Document
from masthead.domain.articles.marks import Mark
from masthead.domain.articles.words import word_count
from masthead.domain.evaluation.verdicts import Act
from masthead.domain.llm.models import Job
from masthead.domain.runs.run import Source
from masthead.prompts.question import Form, Lower, Question, Upper, percentage_faults

NEAR_ENOUGH = 0.9  # of an assessment's length: models count words badly, and a second try costs as much as the first


class ExpectedDisagreement(Form):
    member: str
    about: str


class Judgment(Form):
    from_article: list[int]
    from_experience: str
    assessment: str
    act: Annotated[Act, Upper]
    skip_kind: Annotated[Literal["none", "not_for_me", "objection"], Lower]
    confidence: int
    angle: str
    tensions: list[ExpectedDisagreement]
    case_against: str

    @property
    def not_for_me(self) -> bool:
        return self.act == "SKIP" and self.skip_kind != "objection"


@dataclass(frozen=True, kw_only=True)
class Judge(Question[Judgment]):
    """One member, one article. It has no field through which another member's output could arrive."""

    form, template, max_tokens = Judgment, "evaluation/verdict.md", 4_000
    job: ClassVar[Job] = "verdict"
    cached = salvageable = True  # a short assessment is no reason to lose a verdict

    document: Document
    mark: Mark
    partners: Sequence[Source] = ()  # the stories that the curator paired it with
    memory: tuple[str, ...] = ()

    def faults(self, reply: Judgment) -> list[str]:
        faults, least = percentage_faults(reply.confidence), self.panel.rules.assessment_words
        if not reply.not_for_me and word_count(reply.assessment) < least * NEAR_ENOUGH:
            faults.append(f"the assessment needs {least} words or more")
        return faults


@dataclass(frozen=True, kw_only=True)
class JudgeFirst(Judge):
    """The same question, put to the model that reads the whole pool."""

    job = "first_reading"


class Theme(Form):
    name: str
    articles: list[str]


class OpposedPair(Form):
    first: str
    second: str
    about: str


class Overview(Form):
    themes: list[Theme]
    gaps: list[str]
    contradictions: list[OpposedPair]


@dataclass(frozen=True, kw_only=True)
class SurveyPool(Question[Overview]):
    form, template, job, max_tokens = Overview, "evaluation/survey.md", "edit", 16_000
    salvageable = True

    sources: Sequence[Source]
    known_themes: tuple[str, ...] = ()
    recent_leads: Mapping[str, Sequence[str]]  # stories, by their theme
    memory: tuple[str, ...] = ()

    def faults(self, reply: Overview) -> list[str]:
        placed = {article for theme in reply.themes for article in theme.articles}
        unplaced = [source.id for source in self.sources if source.id not in placed]
        return [f"these articles have no theme: {', '.join(unplaced)}"] if unplaced else []
