"""Articles, the index of when each was first seen, and the queues for classification and search."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator

from masthead.domain.articles import addresses
from masthead.domain.articles.article import Article
from masthead.domain.values import Value
from masthead.ports import Table
from masthead.store.repository import Repository


class Pointer(Value):
    article: str


class Articles:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._months = Repository(table, "months", "seen#", Value)
        self._pending = Repository(table, "pending", "classify#", Pointer)
        self._unsearchable = Repository(table, "pending", "search#", Pointer)

    def get(self, article_id: str) -> Article | None:
        return self._repository(article_id).get()

    def find(self, url: str) -> Article | None:
        """The article at an address, however that is spelt. At a link that was used again, the latest."""
        link = addresses.article_id(url)
        return self.get(addresses.section_id(url)) or self.get(self.aliased(link) or link)

    def aliased(self, alias: str) -> str:
        """The id of the article that a second id leads to, or nothing."""
        pointer = self._alias(alias).get()
        return pointer.article if pointer else ""

    def save(self, article: Article, aliases: Iterable[str] = ()) -> None:
        """The index goes first: a crash then leaves an entry that points at nothing, never an article that
        cannot be found."""
        self._index(article)
        self._repository(article.id).put(article)
        for alias in set(aliases):
            self._alias(alias).put(Pointer(article=article.id))

    def update(self, article: Article, change: Callable[[Article], Article]) -> Article:
        """Change what is not searched, keeping whatever else another writer has changed."""
        return self._repository(article.id).update(lambda stored: change(stored or article))

    def seen(self, after: dt.datetime | None = None, until: dt.datetime | None = None) -> Iterator[Article]:
        """The articles first seen in a period, backlog included, oldest first."""
        start, end = _moment(after) if after else "", _moment(until) if until else "9"
        for month, _ in self._months.items(start[:7], end[:7]):
            for key, pointer in self._seen(month).items(start, end):
                article = self.get(pointer.article)
                if article and key.startswith(_moment(article.first_seen)) and article.first_seen != after:
                    yield article

    def queue(self, article_id: str) -> None:
        self._pending.put(Pointer(article=article_id), article_id)

    def dequeue(self, article_id: str) -> None:
        self._pending.delete(article_id)

    def pending(self) -> list[Article]:
        return [article for pointer in self._pending.values() if (article := self.get(pointer.article))]

    def months(self) -> list[str]:
        return [month for month, _ in self._months.items()]

    def queue_for_search(self, month: str) -> None:
        for pointer in self._seen(month).values():
            self._unsearchable.put(pointer, pointer.article)

    def awaiting_search(self) -> list[str]:
        """The ids of the articles that are new or changed since the search index took them in."""
        return [pointer.article for pointer in self._unsearchable.values()]

    def searchable(self, article_id: str) -> None:
        self._unsearchable.delete(article_id)

    def _index(self, article: Article) -> None:
        self._unsearchable.put(Pointer(article=article.id), article.id)
        moment = _moment(article.first_seen)
        self._months.put(Value(), moment[:7])
        self._seen(moment[:7]).put(Pointer(article=article.id), f"{moment}#{article.id}")

    def _repository(self, article_id: str) -> Repository[Article]:
        return Repository(self._table, f"article#{article_id}", "article", Article)

    def _alias(self, alias: str) -> Repository[Pointer]:
        return Repository(self._table, f"alias#{alias}", "article", Pointer)

    def _seen(self, month: str) -> Repository[Pointer]:
        return Repository(self._table, f"seen#{month}", "at#", Pointer)


def _moment(time: dt.datetime) -> str:
    return time.astimezone(dt.UTC).strftime("%Y-%m-%dT%H:%M:%S.%f")
