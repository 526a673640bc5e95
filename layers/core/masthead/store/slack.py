"""What is remembered of the channel: Masthead's posts, what was said about each message, and work under way."""

import datetime as dt
from typing import Self

from masthead.domain.slack.digest import Digest
from masthead.domain.slack.remarks import Remark, Subject
from masthead.domain.values import Value
from masthead.ports import Table
from masthead.store.repository import Repository


class Perishable(Value):
    since: dt.datetime | None = None  # the first pruning that found it as it is now

    def dated(self, now: dt.datetime) -> Self:
        return self.model_validate(dict(self) | {"since": self.since or now})

    def is_older_than(self, time: dt.datetime) -> bool:
        return self.since is not None and self.since < time


class Post(Perishable):
    """Stored before the message is sent."""

    what: str  # as the curator is told of it, should it go unconfirmed
    message: str | None = None  # its id, once Slack has confirmed it
    reported: bool = False

    def as_reported(self) -> "Post":
        return Post(what=self.what, message=self.message, reported=True)


class Lease(Perishable):
    until: dt.datetime | None  # None: the work is done


class PageGrant(Value):
    run: str
    expires: dt.datetime


class Channel:
    def __init__(self, table: Table) -> None:
        self.posts = Repository(table, "slack", "post#", Post)
        self.doubts = Repository(table, "slack", "doubt#", Value)  # unconfirmed posts' keys, until they are reported
        self.digests = Repository(table, "slack", "haul#", Digest)  # by date, with a suffix if it is partial
        self.tallied = Repository(table, "slack", "tallied#", Perishable)  # articles that a summary only counted
        self.threads = Repository(table, "slack", "thread#", Perishable)  # the messages that may have a Thread
        self.leases = Repository(table, "slack", "errand#", Lease)
        self.grants = Repository(table, "slack", "pages#", PageGrant)  # by the token's hash, so an export opens no page


class Thread:
    """One message's subject, and the latest state of each remark about it."""

    def __init__(self, table: Table, message: str) -> None:
        self._message, self._threads = message, Channel(table).threads
        self._subject = Repository(table, f"slack#{message}", "subject", Subject)
        self._remarks = Repository(table, f"slack#{message}", "remark#", Remark)

    def subject(self) -> Subject:
        return self._subject.get() or Subject()

    def widen(self, subject: Subject) -> Subject:
        """Articles are only ever added, so that taking a remark back reaches all that it once marked."""
        return self._subject.update(
            lambda stored: Subject(articles=(stored or subject).articles | subject.articles, run=subject.run)
        )

    def keep(self, remark: Remark) -> Remark:
        """Gives the latest state of the remark, which may be one that arrived earlier."""
        self._threads.put(Perishable(), self._message)
        return self._remarks.update(
            lambda stored: stored if stored and stored.recency >= remark.recency else remark, remark.origin
        )

    def remarks(self) -> list[Remark]:
        return self._remarks.values()

    def forget(self) -> None:
        """The marks that were made in it stay."""
        self._subject.delete()
        for remark in self.remarks():
            self._remarks.delete(remark.origin)
