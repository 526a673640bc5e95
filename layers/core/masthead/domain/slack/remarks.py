"""What a curator does in the channel, and what it means for the marks."""

import datetime as dt
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from masthead.domain.articles.marks import NOTE_LIMIT, Signal
from masthead.domain.values import Value

LINK_LIMIT = 10  # in one message


class Remark(Value):
    """One state of a reaction, a reply or a message with links. One that was taken back or deleted is empty."""

    kind: Literal["reaction", "reply", "paste"]
    message: str  # the one that it is about; a paste is about itself
    origin: str  # the same for each state of one remark
    user: str
    at: dt.datetime
    vote: Literal["up", "down"] | None = None
    text: str = ""
    links: tuple[str, ...] = ()

    @property
    def too_long(self) -> bool:
        return len(self.text) > NOTE_LIMIT

    @property
    def recency(self) -> tuple[dt.datetime, bool]:
        """At the same instant, taking back is the later act."""
        return self.at, not (self.vote or self.text or self.links)


class Click(Value):
    """A press of Approve or Reject."""

    kind: Literal["click"] = "click"
    message: str
    user: str
    at: dt.datetime
    run: str
    decision: Literal["approved", "rejected"]


class SignIn(Value):
    """The message "desk", which asks for a link to it."""

    kind: Literal["sign_in"] = "sign_in"
    user: str


Action = Remark | Click | SignIn


@dataclass(frozen=True)
class Curators:
    """Whose acts count, and where."""

    channel: str | None
    members: Collection[str]

    def did(self, act: Action, channel: str | None) -> bool:
        return channel == self.channel and act.user in self.members


class Subject(Value):
    """What a message is about: articles, or a run's draft."""

    articles: dict[str, str] = Field(default_factory=dict)  # ids, by the link in the message
    run: str | None = None


def signals(remark: Remark, subject: Subject) -> Iterator[Signal]:
    """A paste marks up what it links to now, and takes back its word on what it linked to before an edit."""
    origin, note = f"slack:{remark.origin}", "" if remark.too_long else remark.text
    linked = {subject.articles.get(link) for link in remark.links}
    for article in dict.fromkeys(subject.articles.values()):
        if remark.kind != "paste":
            yield Signal(article=article, origin=origin, at=remark.at, vote=remark.vote, note=note)
        elif article in linked:
            yield Signal(article=article, origin=origin, at=remark.at, vote="up", note=note)
        else:
            yield Signal(article=article, origin=origin, at=remark.at)


def needs_worker(remark: Remark, subject: Subject) -> bool:
    """Whether it asks for more than a mark: links to read, a revision, or word that a note was refused."""
    return bool(remark.links or (subject.run and remark.text) or (subject.articles and remark.too_long))
