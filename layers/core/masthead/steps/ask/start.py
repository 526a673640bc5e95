"""Freezing a question or a ranking. The same one asked again is the same run, which resumes."""

import datetime as dt
from collections.abc import Iterable, Sequence

from masthead import render
from masthead.domain.articles.documents import Document
from masthead.domain.articles.marks import NOTE_LIMIT
from masthead.domain.ask.items import Candidate, check_count
from masthead.domain.ask.ranking import Item
from masthead.domain.errors import MastheadError
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.pool import Pool
from masthead.domain.runs.run import EarlierReport, Run, RunState, Source, View
from masthead.domain.values import fingerprint
from masthead.prompts.fencing import numbered
from masthead.steps.context import Context
from masthead.steps.runs.freeze import freeze

RECORD_LIMIT = 300_000  # characters: with the debate, inside a 200,000-token context even when they are figures
EARLIER_LIMIT = 20_000  # characters of an earlier report


def freeze_question(
    context: Context,
    panel: Panel,
    models: Models,
    question: str,
    documents: Sequence[Document],
    view: View | None,
    today: dt.date,
    fresh: bool = False,
) -> RunState:
    _check_wording(question, view)
    _check_size(documents)
    hashes = sorted({document.hash for document in documents})
    asked = fingerprint(question, repr(view), panel.model_dump_json(), models.model_dump_json(), *hashes, length=10)
    prefix = f"ask-{panel.id}-{asked}-"
    if (latest := _latest(context, prefix)) and not fresh:
        return latest
    counter = latest.counter + 1 if latest else 1
    run = Run(
        id=f"{prefix}{counter}",
        kind="ask",
        date=today,
        question=question,
        panel=panel,
        models=models,
        view=view,
        earlier=None if fresh else _earlier_report(context, question, set(hashes)),
    )
    return _freeze(context, run, counter, documents)


def freeze_ranking(
    context: Context,
    panel: Panel,
    models: Models,
    question: str,
    candidates: Sequence[Candidate],
    today: dt.date,
    fresh: bool = False,
) -> RunState:
    """It inherits the stored answers of the day's last ranking, so only an item that has changed is paid for again."""
    _check_wording(question, None)
    check_count(len(candidates))
    items = [
        Item(
            id=f"{number:04}",
            name=candidate.name,
            sources=tuple(dict.fromkeys(map(_source_id, candidate.documents))),
            call=candidate.call,
            cells=tuple(candidate.cells),
        )
        for number, candidate in enumerate(candidates, 1)
    ]
    judged = (item.model_dump_json() for item in items)
    asked = fingerprint(question, panel.model_dump_json(), models.model_dump_json(), *judged, length=10)
    prefix = f"each-{panel.id}-{asked}-"
    if (latest := _latest(context, prefix)) and not fresh:
        return latest
    counter = latest.counter + 1 if latest else 1
    todays = (state for state in _newest_first(context, f"each-{panel.id}-") if state.date == today)
    parent = None if fresh else next((state.id for state in todays), None)
    run = Run(
        id=f"{prefix}{counter}", kind="each", parent=parent, date=today, question=question, panel=panel, models=models
    )
    for item in items:
        context.runs.open(run.id).items.put(item, item.id)
    return _freeze(context, run, counter, (document for candidate in candidates for document in candidate.documents))


def _freeze(context: Context, run: Run, counter: int, documents: Iterable[Document]) -> RunState:
    now = context.now()
    state = RunState(
        id=run.id, kind=run.kind, panel=run.panel.id, date=run.date, counter=counter, cutoff=now, frozen_at=now
    )
    sources = [
        Source(id=_source_id(d), document=context.documents.put(d), title=d.title, publisher=d.publisher, url=d.url)
        for d in documents
    ]
    return freeze(context, run, state, Pool(sources, {}))


def _source_id(document: Document) -> str:
    return document.hash[:12]


def _latest(context: Context, prefix: str) -> RunState | None:
    return max(context.runs.states.values(prefix), key=lambda state: state.counter, default=None)


def _newest_first(context: Context, prefix: str) -> list[RunState]:
    return sorted(context.runs.states.values(prefix), key=lambda state: state.frozen_at, reverse=True)


def _earlier_report(context: Context, question: str, hashes: set[str]) -> EarlierReport | None:
    """The last answer to another question about these documents, or about some of them."""
    for state in _newest_first(context, "ask-"):
        earlier = context.runs.open(state.id)
        if state.is_issue or state.status != "finished" or earlier.run.question == question:
            continue
        if hashes.issuperset(source.document for source in earlier.sources.values()):
            report = render.report_markdown(earlier.record())[:EARLIER_LIMIT]
            return EarlierReport(run=state.id, date=state.date, question=earlier.run.question, report=report)
    return None


def _check_wording(question: str, view: View | None) -> None:
    if not question.strip():
        raise MastheadError("The question is empty. Give one with --question.")
    if max(len(question), len(view.text) if view else 0) > NOTE_LIMIT:
        raise MastheadError(f"A question or a view may have {NOTE_LIMIT:,} characters. Put the rest in a file.")


def _check_size(documents: Sequence[Document]) -> None:
    sizes = {document.hash: (len(numbered(document)), document.publisher) for document in documents}
    if (size := sum(length for length, _ in sizes.values())) > RECORD_LIMIT:
        raise MastheadError(
            f"The documents come to {size:,} characters, and a model can be given {RECORD_LIMIT:,}. "
            f"Leave some out, or cut down the largest, {max(sizes.values())[1]}."
        )
