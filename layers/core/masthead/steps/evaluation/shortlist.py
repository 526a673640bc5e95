"""Shortlist: score the pool on two tracks. No model takes part."""

from collections.abc import Iterable

from masthead.domain.evaluation import shortlist as rules
from masthead.domain.evaluation.verdicts import by_article
from masthead.domain.issue.choosing import may_lead
from masthead.steps.context import Context
from masthead.store.runs import RunStore


def shortlist(context: Context, run_id: str) -> str:
    """After a close reading only its stories are seated: two models' scores cannot be compared."""
    run_store = context.runs.open(run_id)
    contenders = run_store.contenders.get()
    eligible = contenders.articles if contenders else run_store.sources
    seats = run_store.shortlist.once(lambda: seated(run_store, eligible)).seats
    marked = sum(seat.score.track == 1 for seat in seats)
    return f"{len(seats)} of {len(run_store.sources):,} stories are shortlisted, {marked} of them marked up."


def seated(run_store: RunStore, eligible: Iterable[str]) -> rules.Shortlist:
    run, survey = run_store.run, run_store.survey()
    sources = {article: run_store.sources[article] for article in eligible}
    tired = {source.id for source in sources.values() if not may_lead(source, survey, run)}
    verdicts = by_article(run_store.verdicts.values())
    return rules.shortlist(sources, verdicts, run.panel, run.memory.starved_pillars, tired, survey)
