"""The day's two questions about an article."""

from dataclasses import dataclass
from typing import Annotated, Any

from masthead.domain.articles.article import ArticleType, Level, Urgency
from masthead.domain.articles.documents import Document
from masthead.prompts.question import Form, Lower, Question


class Relevance(Form):
    relevance: int


@dataclass(frozen=True, kw_only=True)
class HowRelevant(Question[Relevance]):
    form, template, job, max_tokens = Relevance, "ingest/relevance.md", "classify", 2_000
    cached = True

    document: Document
    taste: tuple[str, ...] = ()  # what the curator's recent marks and notes say

    def faults(self, reply: Relevance) -> list[str]:
        return [] if 1 <= reply.relevance <= 10 else ["relevance must be from 1 to 10"]


class Description(Form):
    pillar: str
    article_type: Annotated[ArticleType, Lower]
    urgency: Annotated[Urgency, Lower]
    credibility: Annotated[Level, Lower]
    summary: str


@dataclass(frozen=True, kw_only=True)
class WhatKind(Question[Description]):
    form, template, job, max_tokens = Description, "ingest/description.md", "classify", 2_000
    cached = salvageable = True

    document: Document

    def schema(self) -> dict[str, Any]:
        schema = super().schema()
        pillar = {"type": "string", "enum": [pillar.name for pillar in self.panel.pillars]}
        return schema | {"properties": schema["properties"] | {"pillar": pillar}}

    def pillar(self, reply: Description) -> str | None:
        return next((p.name for p in self.panel.pillars if p.name.casefold() == reply.pillar.casefold()), None)

    def faults(self, reply: Description) -> list[str]:
        return [] if self.pillar(reply) else ["pillar must be one of those listed"]
