"""The little that later weeks need of an issue. Memory and health read these, and never a whole record."""

import datetime as dt
from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field

from masthead.domain.values import Value
from masthead.domain.voice.rewordings import Rewording

TITLE_LIMIT = 100  # characters
SENTENCE_LIMIT = 300

Ending = Literal["both_stood", "affirmed", "denied", "neither_stood"]


class Share(Value):
    """So many out of so many. Counts add up across issues, where percentages would not."""

    part: int = 0
    whole: int = 0

    @classmethod
    def of(cls, facts: Iterable[bool]) -> Self:
        known = list(facts)
        return cls(part=sum(known), whole=len(known))

    @classmethod
    def total(cls, shares: Iterable["Share"]) -> Self:
        known = list(shares)
        return cls(part=sum(share.part for share in known), whole=sum(share.whole for share in known))

    @property
    def rate(self) -> float:
        return self.part / self.whole if self.whole else 0

    def __str__(self) -> str:
        return f"{self.part:,} of {self.whole:,} ({self.rate:.0%})" if self.whole else "-"


class Call(Value):
    """A verdict worth remembering."""

    title: str
    objection: bool  # otherwise a STRONG_PICK
    confidence: int


class Withdrawal(Value):
    proposition: str
    affirmed: bool  # the side that it gave up
    for_want_of_evidence: bool


class MemberSummary(Value):
    strong: Share  # STRONG_PICKs, of its verdicts
    backed: Share
    invented: Share  # verdicts with a figure, quotation or citation that the article lacks
    confidence: float  # the mean, as stated
    calls: tuple[Call, ...] = ()
    withdrawals: tuple[Withdrawal, ...] = ()
    disputes_won: Share = Field(default_factory=Share)


class Pair(Value):
    members: tuple[str, str]
    alike: Share  # the articles that both backed, of those that either did


class StorySummary(Value):
    """A story that was shortlisted, or that the curator asked for."""

    article: str
    title: str
    printed: bool
    backers: tuple[str, ...] = ()
    skippers: tuple[str, ...] = ()
    revised: Literal["dropped", "put_in"] | None = None


class FeedSummary(Value):
    pooled: int = 0
    shortlisted: int = 0
    printed: int = 0
    marked_up: int = 0


class IssueSummary(Value):
    date: dt.date
    frozen_at: dt.datetime
    provisional: bool = False  # no language model took part, so it says nothing of the personas

    lead_theme: str | None = None
    lead_stories: tuple[str, ...] = ()  # the gists of some stories on that theme
    themes: tuple[str, ...] = ()  # those printed, then the pool's largest
    pillars: tuple[str, ...] = ()  # those printed
    thesis: str | None = None
    open_disputes: tuple[str, ...] = ()
    stories: tuple[StorySummary, ...] = ()
    edits: tuple[Rewording, ...] = ()

    members: dict[str, MemberSummary] = Field(default_factory=dict)
    pairs: tuple[Pair, ...] = ()
    echoes: Share = Field(default_factory=Share)  # first verdicts on the shortlist that show another member's
    opposed: Share = Field(default_factory=Share)  # shortlisted stories that a member wanted out in round 1
    endings: tuple[Ending, ...] = ()  # of the disputes
    push_backs: Share = Field(default_factory=Share)  # of the answers in round 3
    failed_facts: Share = Field(default_factory=Share)  # of the first draft's
    reviewer_findings: int = 0
    overturned: Share = Field(default_factory=Share)  # of the first verdicts that a close reading replaced
    near_the_cut: Share = Field(default_factory=Share)  # of the printed stories

    feeds: dict[str, FeedSummary] = Field(default_factory=dict)


def argued(issues: Iterable[IssueSummary]) -> list[IssueSummary]:
    """The issues in which a language model played the members."""
    return [issue for issue in issues if not issue.provisional]


def clipped(text: str, limit: int = TITLE_LIMIT) -> str:
    line = " ".join(text.split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"
