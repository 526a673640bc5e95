"""New articles on their way in: those still to be finished, and the sketches by which copies are found."""

import datetime as dt

from masthead.domain.articles.stories import STORY_LIFE, Sketch
from masthead.domain.values import Value
from masthead.ports import Table
from masthead.store.repository import Repository


class Arrival(Value):
    """A stored article that has yet to be given its story and queued for classification."""

    article: str
    wants_page: bool = False
    tries: int = 0
    not_before: dt.datetime | None = None


class Arrivals:
    def __init__(self, table: Table) -> None:
        self._waiting = Repository(table, "pending", "arrival#", Arrival)
        self._sketches = Repository(table, "sketches", "day#", Sketch)

    def put(self, arrival: Arrival) -> None:
        self._waiting.put(arrival, arrival.article)

    def finish(self, article_id: str) -> None:
        self._waiting.delete(article_id)

    def due(self, now: dt.datetime) -> list[Arrival]:
        return [arrival for arrival in self._waiting.values() if (arrival.not_before or now) <= now]

    def keep_sketch(self, article_id: str, sketch: Sketch, today: dt.date) -> None:
        self._sketches.put(sketch, f"{today}#{article_id}")

    def sketches(self, today: dt.date) -> list[Sketch]:
        """The recent ones. Older ones are deleted, so the work does not grow with the history."""
        oldest = today - STORY_LIFE
        for key, _ in list(self._sketches.items("", str(oldest - dt.timedelta(days=1)))):
            self._sketches.delete(key)
        return [sketch for _, sketch in self._sketches.items(str(oldest), "9")]
