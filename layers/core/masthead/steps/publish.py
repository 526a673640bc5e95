"""Publish: mark the run finished. The outputs are renderings of it, and nothing is sent to subscribers."""

import datetime as dt

from masthead.domain.alarms import readings
from masthead.domain.digesting import digest_of
from masthead.domain.record import Record
from masthead.domain.stories import sketch
from masthead.steps.newsroom import Newsroom
from masthead.steps.recall import digests, issues_before
from masthead.store.arrivals import Arrivals
from masthead.store.history import History

REPRINTS_WATCHED = dt.timedelta(days=365)


def publish(room: Newsroom, run_id: str) -> str:
    """The state changes last, so an issue that counts always has its digest."""
    dossier = room.runs.dossier(run_id)
    draft = dossier.review.need().draft
    stories: tuple[str, ...] = ()
    if dossier.run.kind == "week":
        record = dossier.record()
        stories = tuple(dict.fromkeys(record.sources[pick.article].story for pick in record.picks.printed))
        _take_stock(room, record)
        _watch_for_reprints(room, record)
    room.runs.change(run_id, status="finished", error="", stories=stories)
    return f"The run {run_id} is finished, with {'a thesis' if draft.thesis else 'no conclusion'}."


def _take_stock(room: Newsroom, record: Record) -> None:
    """Keep the issue's digest, and read the panel's health with this issue as the latest."""
    run = record.run
    History(room.table).digests.put(digest_of(record), run.id)
    issues = [*issues_before(room, run.panel.id, run.date), record.state]
    for place, reading in enumerate(readings(digests(room, issues), run.panel)):
        room.runs.dossier(run.id).health.put(reading, f"{place:02}")


def _watch_for_reprints(room: Newsroom, record: Record) -> None:
    """Ingest knows a copy by a sketch, which it keeps for some weeks from its date. A printed story's is dated
    ahead, so that a late reprint is still known for the same story."""
    for pick in record.picks.printed:
        if article := room.articles.get(pick.article):
            own = sketch(article, record.evidence[article.id])
            Arrivals(room.table).keep_sketch(article.id, own, record.run.date + REPRINTS_WATCHED)
