"""The record's map of verdicts: a row for each story, a cell for each member."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from masthead.domain.evaluation.shortlist import ranked
from masthead.domain.evaluation.verdicts import Verdict, contested
from masthead.domain.record.phrases import place
from masthead.domain.record.record import Record
from masthead.domain.record.why import why_no_seat
from masthead.domain.runs.run import Departure, Source

FOLD = 150  # rows; a browser lays out only the groups that are open, which keeps a huge pool quick


@dataclass(frozen=True)
class Cell:
    member: str
    verdict: Verdict | None
    absence: str  # why there is no verdict
    first: Verdict | None  # the first reading's, where a close reading replaced it


@dataclass(frozen=True)
class Row:
    source: Source
    tags: Sequence[str]
    fate: str  # why it is not in the issue
    cells: Sequence[Cell]


@dataclass(frozen=True)
class Group:
    title: str
    rows: Sequence[Row]


def heat_map(record: Record) -> list[Group]:
    """The shortlist, in the issue's order, and then the rest by score."""
    panel = record.run.panel
    absences = {(absence.article, absence.member): absence.reason for absence in record.absences}
    firsts = {(verdict.article, verdict.member): verdict for verdict in record.first_verdicts}

    def row(article: str) -> Row:
        given = {verdict.member: verdict for verdict in record.verdicts_on.get(article, ())}
        cells = [
            Cell(m.id, given.get(m.id), absences.get((article, m.id), ""), firsts.get((article, m.id)))
            for m in panel.judges
        ]
        return Row(record.sources[article], list(_tags(record.sources[article], record)), _fate(article, record), cells)

    seated = dict.fromkeys([*(pick.article for pick in record.plan.printed), *record.shortlist.articles])
    scores = ranked(record.sources.values(), record.verdicts_on, panel)
    rest = [row(score.article) for score in scores if score.article not in seated]
    groups = [Group("Shortlisted", [row(article) for article in seated])] if seated else []
    for start in range(0, len(rest), FOLD):
        rows = rest[start : start + FOLD]
        which = f", {start + 1:,} to {start + len(rows):,}" if len(rest) > FOLD else ""
        groups.append(Group(f"Not shortlisted{which}", rows))
    return groups


def turned_away(record: Record) -> list[Departure]:
    """Backlog comes last, since a feed's first reading brings a great deal of it."""
    named = (departure for departure in record.departures.values() if departure.title)
    return sorted(named, key=lambda each: (each.exit == "backlog", each.exit, each.publisher, each.title))


def _fate(article: str, record: Record) -> str:
    if article in record.shortlist.articles:
        return record.plan.left_out.get(article, "")
    verdicts = record.verdicts_on.get(article, ())
    return why_no_seat(record.sources[article], verdicts, record.shortlist, record.run.panel)


def _tags(source: Source, record: Record) -> Iterator[str]:
    yield from (place(pick.section, record.run.panel) for pick in record.plan.printed if pick.article == source.id)
    if source.mark.up:
        yield "Marked up"
    if contested(record.verdicts_on.get(source.id, ()), record.run.panel.rules):
        yield "Contested"
