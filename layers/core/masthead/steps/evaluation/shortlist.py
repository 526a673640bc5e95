"""Shortlist: score the pool on two tracks. No model takes part."""

from collections.abc import Iterable

from masthead.domain.evaluation import shortlist as rules
from masthead.domain.evaluation.verdicts import by_article
from masthead.domain.issue.choosing import may_lead
from masthead.steps.context import Context
from masthead.store.runs import RunStore


def shortlist(context: Context, run_id: str) -> str:
    run_store = context.runs.open(run_id)
    seats = run_store.shortlist.once(lambda: seated(run_store, eligible(run_store))).seats
    marked = sum(seat.score.track == 1 for seat in seats)
    return f"{len(seats)} of {len(run_store.sources):,} stories are shortlisted, {marked} of them marked up."


def eligible(run_store: RunStore) -> Iterable[str]:
    """After a close reading only its stories can be chosen: two models' scores cannot be compared."""
    contenders = run_store.contenders.get()
    return contenders.articles if contenders else run_store.sources


def seated(run_store: RunStore, stories: Iterable[str]) -> rules.Shortlist:
    run, survey = run_store.run, run_store.survey()
    sources = {article: run_store.sources[article] for article in stories}
    tired = {source.id for source in sources.values() if not may_lead(source, survey, run)}
    verdicts = by_article(run_store.verdicts.values())
    return rules.shortlist(sources, verdicts, run.panel, run.memory.starved_pillars, tired, survey)
