"""Shortlist: score the pool on two tracks. No model takes part."""

from masthead.domain import shortlist as rules
from masthead.domain.verdicts import by_article
from masthead.steps.newsroom import Newsroom


def shortlist(room: Newsroom, run_id: str) -> str:
    dossier = room.runs.dossier(run_id)
    run = dossier.run
    seats = dossier.shortlist.once(
        lambda: rules.shortlist(
            dossier.sources, by_article(dossier.verdicts.values()), run.panel, run.memory.starved_pillars
        )
    ).seats
    marked = sum(seat.score.track == 1 for seat in seats)
    return f"{len(seats)} of {len(dossier.sources):,} stories are shortlisted, {marked} of them marked up."
