"""The day's one question about an article."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from masthead.domain.articles.article import ArticleType, Level, Urgency
from masthead.domain.articles.documents import Document
from masthead.prompts.question import Form, Lower, Question


class Description(Form):
    summary: str
    relevance: Annotated[int, Field(ge=1, le=10)]
    pillar: str
    article_type: Annotated[ArticleType, Lower]
    first_party: bool
    sells: str
    urgency: Annotated[Urgency, Lower]
    credibility: Annotated[Level, Lower]


@dataclass(frozen=True, kw_only=True)
class Classify(Question[Description]):
    form, template, job, max_tokens = Description, "ingest/classify.md", "classify", 2_000
    cached = salvageable = True

    document: Document
    taste: tuple[str, ...] = ()  # what the curator's recent marks and notes say

    def schema(self) -> dict[str, Any]:
        schema = super().schema()
        pillar = {"type": "string", "enum": [pillar.name for pillar in self.panel.pillars]}
        return schema | {"properties": schema["properties"] | {"pillar": pillar}}

    def pillar(self, reply: Description) -> str | None:
        return next((p.name for p in self.panel.pillars if p.name.casefold() == reply.pillar.casefold()), None)

    def faults(self, reply: Description) -> list[str]:
        return [] if self.pillar(reply) else ["pillar must be one of those listed"]
