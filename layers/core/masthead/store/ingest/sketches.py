"""The sketches of recent articles, by which their copies are found."""

import datetime as dt

from masthead.domain.articles.stories import STORY_LIFE, Sketch
from masthead.ports import Table
from masthead.store.repository import Repository


class Sketches:
    def __init__(self, table: Table) -> None:
        self._sketches = Repository(table, "sketches", "day#", Sketch)

    def keep(self, article_id: str, sketch: Sketch, today: dt.date) -> None:
        self._sketches.put(sketch, f"{today}#{article_id}")

    def recent(self, today: dt.date) -> list[Sketch]:
        """Older ones are deleted, so the work does not grow with the history."""
        oldest = today - STORY_LIFE
        for key, _ in list(self._sketches.items("", str(oldest - dt.timedelta(days=1)))):
            self._sketches.delete(key)
        return [sketch for _, sketch in self._sketches.items(str(oldest), "9")]
