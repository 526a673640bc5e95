"""What a backtest takes from the store. Nothing here writes to it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from masthead.domain.backtest import PastWeek
from masthead.domain.errors import MastheadError
from masthead.domain.issue_digest import IssueDigest
from masthead.domain.marks import Mark
from masthead.domain.memory import Resets
from masthead.domain.pool import pool, story_mark
from masthead.domain.run import RunState, Source
from masthead.steps.newsroom import Newsroom
from masthead.steps.recall import digests, issues_before
from masthead.store.history import History
from masthead.store.runs import Dossier


@dataclass(frozen=True)
class Past:
    weeks: Sequence[PastWeek]  # oldest first
    before: Sequence[IssueDigest]  # the issues before the first of them
    resets: Resets


def past(room: Newsroom, panel_id: str, weeks: int) -> Past:
    """The panel's latest weeks."""
    if not (issues := issues_before(room, panel_id)):
        raise MastheadError("There is no finished, unrejected issue to replay. Make one with `masthead run`.")
    marks = room.marks.all()
    return Past(
        weeks=[_week(room, issue, marks) for issue in issues[-weeks:]],
        before=digests(room, issues[:-weeks]),
        resets=History(room.table).resets_of(panel_id),
    )


def _week(room: Newsroom, issue: RunState, marks: Mapping[str, Mark]) -> PastWeek:
    dossier = room.runs.dossier(issue.id)
    directions = dossier.run.directions
    sources = sorted((*dossier.sources.values(), *_marked_down(room, dossier)), key=lambda source: source.id)
    marked_up = {s.id for s in sources if story_mark(marks.get(copy, Mark()) for copy in (s.id, *s.copies)).up}
    return PastWeek(
        date=issue.date,
        sources={source.id: source.model_copy(update={"mark": Mark()}) for source in sources},
        wanted=frozenset({*marked_up, *directions.added} - {*directions.dropped}),
        survey=dossier.survey(),
        digest=History(room.table).digests.get(issue.id),
    )


def _marked_down(room: Newsroom, dossier: Dossier) -> list[Source]:
    """The stories that only a mark kept out. Leaving them out would do part of the selector's work for it."""
    out = (article for article, departure in dossier.departures.items() if departure.exit == "marked_down")
    return pool(filter(None, map(room.articles.get, out)), {}, [], dossier.run.panel.rules).sources
