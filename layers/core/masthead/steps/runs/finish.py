"""Publish: mark the run finished. The outputs are renderings of it, and nothing is sent to subscribers."""

import datetime as dt

from masthead import render
from masthead.domain.articles.stories import sketch
from masthead.domain.history.alarms import readings
from masthead.domain.history.summarising import summary_of
from masthead.domain.record.record import Record
from masthead.steps.context import Context
from masthead.steps.curation.issues import stories_at
from masthead.steps.history.recall import issues_before, summaries
from masthead.store.history import History
from masthead.store.ingest.sketches import Sketches

REPRINTS_WATCHED = dt.timedelta(days=365)


def publish(context: Context, run_id: str) -> str:
    """The state changes last, so an issue that counts always has its summary."""
    record = context.runs.open(run_id).record()
    planned = (record.sources[article].story for article in record.plan.articles)
    stories = tuple(dict.fromkeys((*planned, *stories_at(context, render.typed_links(record)))))
    _take_stock(context, record)
    _watch_for_reprints(context, record)
    context.runs.change(run_id, status="finished", error="", stories=stories)
    return f"The run {run_id} is finished, with {'a thesis' if record.draft.thesis else 'no thesis'}."


def _take_stock(context: Context, record: Record) -> None:
    """Keep the issue's summary, and read the panel's health with this issue as the latest."""
    run = record.run
    History(context.table).summaries.put(summary_of(record), run.id)
    issues = [*issues_before(context, run.panel.id, run.date), record.state]
    for place, reading in enumerate(readings(summaries(context, issues), run.panel)):
        context.runs.open(run.id).health.put(reading, f"{place:02}")


def _watch_for_reprints(context: Context, record: Record) -> None:
    """Ingest knows a copy by a sketch, which it keeps for some weeks from its date. A printed story's is dated
    ahead, so that a late reprint is still known for the same story."""
    for pick in record.plan.printed:
        if article := context.articles.get(pick.article):
            own = sketch(article, record.evidence[article.id])
            Sketches(context.table).keep(article.id, own, record.run.date + REPRINTS_WATCHED)
