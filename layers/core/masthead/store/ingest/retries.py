"""The articles whose pages are still to be fetched."""

import datetime as dt

from masthead.domain.values import Value
from masthead.ports import Table
from masthead.store.repository import Repository


class PageRetry(Value):
    article: str
    wants_page: bool = True  # earlier releases also listed articles that only lacked their story
    tries: int = 0
    not_before: dt.datetime | None = None


class PageRetries:
    def __init__(self, table: Table) -> None:
        self._waiting = Repository(table, "pending", "arrival#", PageRetry)

    def put(self, retry: PageRetry) -> None:
        self._waiting.put(retry, retry.article)

    def remove(self, article_id: str) -> None:
        self._waiting.delete(article_id)

    def due(self, now: dt.datetime) -> list[PageRetry]:
        return [retry for retry in self._waiting.values() if (retry.not_before or now) <= now]
