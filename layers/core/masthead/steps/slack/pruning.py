"""Forgetting old posts and expired links. Marks and notes are kept elsewhere, for good."""

import datetime as dt
from collections.abc import Iterator
from itertools import takewhile
from typing import TypeVar

from masthead.steps.context import Context
from masthead.store.repository import Repository, V
from masthead.store.slack import Channel, Perishable, Thread

KEPT_FOR = dt.timedelta(days=90)
_TO_FINISH = 5  # seconds: with less left, the rest waits for the next pruning

P = TypeVar("P", bound=Perishable)


def prune(context: Context) -> None:
    channel, now = Channel(context.table), context.now()
    for _, post in _while_there_is_time(context, channel.posts):
        if post.message and post.since is None:
            channel.threads.add(Perishable(), post.message)
    for message, thread in _while_there_is_time(context, channel.threads):
        if thread.is_older_than(now - KEPT_FOR):
            Thread(context.table, message).forget()
    _date_or_delete(context, channel.threads, now)
    _date_or_delete(context, channel.posts, now)
    _date_or_delete(context, channel.tallied, now)
    _date_or_delete(context, channel.leases, now)
    for edition, _ in _while_there_is_time(context, channel.digests):
        if edition < str((now - KEPT_FOR).date()):
            channel.digests.delete(edition)
    for key, grant in _while_there_is_time(context, channel.grants):
        if grant.expires <= now:
            channel.grants.delete(key)


def _date_or_delete(context: Context, stored: Repository[P], now: dt.datetime) -> None:
    for key, item in _while_there_is_time(context, stored):
        if item.is_older_than(now - KEPT_FOR):
            stored.delete(key)
        elif item.since is None:
            _date(stored, key, item, now)


def _date(stored: Repository[P], key: str, item: P, now: dt.datetime) -> None:
    stored.update(lambda latest: (latest or item).dated(now), key)


def _while_there_is_time(context: Context, stored: Repository[V]) -> Iterator[tuple[str, V]]:
    return takewhile(lambda _: context.seconds_left() > _TO_FINISH, stored.items())
