"""Shortlist: score the pool on two tracks. No model takes part."""

from masthead.domain import shortlist as rules
from masthead.domain.picks import may_lead
from masthead.domain.verdicts import by_article
from masthead.steps.newsroom import Newsroom
from masthead.store.runs import Dossier


def shortlist(room: Newsroom, run_id: str) -> str:
    dossier = room.runs.dossier(run_id)
    seats = dossier.shortlist.once(lambda: _seated(dossier)).seats
    marked = sum(seat.score.track == 1 for seat in seats)
    return f"{len(seats)} of {len(dossier.sources):,} stories are shortlisted, {marked} of them marked up."


def _seated(dossier: Dossier) -> rules.Shortlist:
    run, sources, survey = dossier.run, dossier.sources, dossier.survey()
    tired = {source.id for source in sources.values() if not may_lead(source, survey, run)}
    verdicts = by_article(dossier.verdicts.values())
    return rules.shortlist(sources, verdicts, run.panel, run.memory.starved_pillars, tired, survey)
