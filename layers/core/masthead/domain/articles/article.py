"""An article as it is stored, and what classification says of it."""

from datetime import datetime
from typing import Literal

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
