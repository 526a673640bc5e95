"""The record's map of verdicts: a row for each story, a cell for each member."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from masthead.domain.evaluation.shortlist import ranked
from masthead.domain.evaluation.verdicts import Verdict, contested
from masthead.domain.record.phrases import place
from masthead.domain.record.record import Record
from masthead.domain.runs.run import Source

FOLD = 150  # rows; a browser lays out only the groups that are open, which keeps a huge pool quick


@dataclass(frozen=True)
class Cell:
    member: str
    verdict: Verdict | None
    absence: str  # why there is no verdict


@dataclass(frozen=True)
class Row:
    source: Source
    tags: Sequence[str]
    cells: Sequence[Cell]


@dataclass(frozen=True)
class Group:
    title: str
    rows: Sequence[Row]


def heat_map(record: Record) -> list[Group]:
    """The shortlist, in the issue's order, and then the rest by score."""
    panel = record.run.panel
    absences = {(absence.article, absence.member): absence.reason for absence in record.absences}

    def row(article: str) -> Row:
        given = {verdict.member: verdict for verdict in record.verdicts_on.get(article, ())}
        cells = [Cell(m.id, given.get(m.id), absences.get((article, m.id), "")) for m in panel.judges]
        return Row(record.sources[article], list(_tags(record.sources[article], record)), cells)

    seated = dict.fromkeys([*(pick.article for pick in record.plan.printed), *record.shortlist.articles])
    scores = ranked(record.sources.values(), record.verdicts_on, panel)
    rest = [row(score.article) for score in scores if score.article not in seated]
    groups = [Group("Shortlisted", [row(article) for article in seated])] if seated else []
    for start in range(0, len(rest), FOLD):
        rows = rest[start : start + FOLD]
        title = "Not shortlisted" if seated else "Documents"
        groups.append(Group(title + f", {start + 1:,} to {start + len(rows):,}" * (len(rest) > FOLD), rows))
    return groups


def _tags(source: Source, record: Record) -> Iterator[str]:
    yield from (place(pick.section, record.run.panel) for pick in record.plan.printed if pick.article == source.id)
    if source.mark.up:
        yield "Marked up"
    if contested(record.verdicts_on.get(source.id, ()), record.run.panel.rules):
        yield "Contested"
