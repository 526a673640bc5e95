"""An article as it is stored, and what classification says of it."""

from datetime import datetime
from typing import Literal, Self

from masthead.domain.values import Value

ArticleType = Literal["news", "analysis", "how_to", "case_study", "research", "opinion", "vendor"]
Urgency = Literal["breaking", "timely", "evergreen"]
Level = Literal["high", "medium", "low"]

NO_TEXT = "Its feed gives no text."


class Classification(Value):
    relevance: int
    model: str
    provisional: bool = False  # made without a language model, so made again once there is one
    pillar: str | None = None
    article_type: ArticleType | None = None
    urgency: Urgency | None = None
    credibility: Level | None = None
    summary: str = ""
    sells: str = ""  # what the publisher sells, where that bears on the piece
    first_party: bool = False  # the publisher is reporting on itself


class Article(Value):
    id: str
    url: str
    title: str
    publisher: str
    author: str = ""
    published: datetime | None = None
    first_seen: datetime
    feeds: tuple[str, ...] = ()  # every feed that carried it
    story: str  # the id of the first copy seen: its own, unless it is a reprint
    document: str | None = None  # the hash of its text; None while there is no text
    backlog: bool = False
    classification: Classification | None = None
    unclassified: str = ""  # why it has no classification, once that has been tried
    revision: str = ""  # a digest of its entry in the first of its feeds, by which an edit is noticed
    from_page: bool = False  # its text is the page's, not the feed's

    def with_text(self, document: str) -> Self:
        """Its first text ends whatever kept it from being classified."""
        return self._with(document=document, unclassified=self.unclassified if self.document else "")

    def read_from_page(self) -> Self:
        return self._with(from_page=True)

    def edited(self, title: str, author: str, revision: str) -> Self:
        return self._with(title=title, author=author or self.author, revision=revision)

    def carried_by(self, feed: str, revision: str) -> Self:
        return self._with(feeds=(*self.feeds, feed), revision=self.revision if self.feeds else revision)

    def credited_to(self, publisher: str, author: str) -> Self:
        return self._with(publisher=publisher, author=author or self.author)

    def as_news(self, present: datetime) -> Self:
        """Backlog no longer, and so in the pool of the week that holds `present`."""
        return self._with(backlog=False, first_seen=present)

    def under_id(self, identity: str) -> Self:
        return self._with(id=identity, story=identity)

    def in_story(self, story: str) -> Self:
        return self._with(story=story)

    def classified(self, classification: Classification) -> Self:
        return self._with(classification=classification, unclassified="")

    def not_classified(self, reason: str) -> Self:
        return self._with(unclassified=reason)

    def _with(self, **changes: object) -> Self:
        return self.model_validate(dict(self) | changes)
