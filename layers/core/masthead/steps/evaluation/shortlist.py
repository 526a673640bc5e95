"""Shortlist: score the pool on two tracks. No model takes part."""

from masthead.domain.evaluation import shortlist as rules
from masthead.domain.evaluation.verdicts import by_article
from masthead.domain.issue.picks import may_lead
from masthead.steps.context import Context
from masthead.store.runs import RunStore


def shortlist(context: Context, run_id: str) -> str:
    run_store = context.runs.open(run_id)
    seats = run_store.shortlist.once(lambda: _seated(run_store)).seats
    marked = sum(seat.score.track == 1 for seat in seats)
    return f"{len(seats)} of {len(run_store.sources):,} stories are shortlisted, {marked} of them marked up."


def _seated(run_store: RunStore) -> rules.Shortlist:
    run, sources, survey = run_store.run, run_store.sources, run_store.survey()
    tired = {source.id for source in sources.values() if not may_lead(source, survey, run)}
    verdicts = by_article(run_store.verdicts.values())
    return rules.shortlist(sources, verdicts, run.panel, run.memory.starved_pillars, tired, survey)
