"""A ranking's report.md and ranking.csv."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from masthead.domain.articles.documents import passage
from masthead.domain.ask.ranking import ItemVerdict, Ranked
from masthead.domain.record.record import Record
from masthead.domain.values import counted
from masthead.render.templating import fill
from masthead.render.text import day, listed, one_line

# Where a spreadsheet could take a formula to begin. In some countries it splits a file at semicolons.
_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"\u200b-\u200f\ufeff]*[-=+@－＝＋＠])""")


def ranking_markdown(record: Record) -> str:
    return fill(
        "ranking.md",
        {},
        record=record,
        date=day(record.run.date),
        groups=[(group, list(rows)) for group, rows in groupby(record.ranking, key=lambda row: row.group)],
        names={member.id: member.name for member in record.run.panel.judges},
        answers=lambda row: _answers(row, record),
        reason=_reason,
        passage=passage,
        counted=counted,
        listed=listed,
    )


def ranking_csv(record: Record) -> str:
    """Each row keeps the cells that it came with. The mark at the start tells Excel that this is UTF-8."""
    judges = record.run.panel.judges
    cells = [dict(_distinct(row)) for row in record.ranking]
    own = list(dict.fromkeys(column for row in sorted(cells, key=len, reverse=True) for column in row))
    header = ["rank", "name", "group", "call", "panel", "next step"]
    header += [column for judge in judges for column in (judge.name, f"{judge.name}: reason")]
    lines = [[*header, *(f"{column} (as given)" if column in header else column for column, _ in own)]]
    for row, values in zip(record.ranking, cells, strict=True):
        line = [str(row.rank), row.item.name, row.group.name.lower(), row.item.call or ""]
        line += [row.by_panel.name.lower(), row.next_step]
        given = {verdict.member: (verdict.words, _reason(verdict)) for verdict in row.verdicts}
        line += [words for judge in judges for words in given.get(judge.id, ("absent", ""))]
        lines.append([*line, *(values.get(column, "") for column in own)])
    text = io.StringIO()
    csv.writer(text).writerows([_FORMULA.sub("'", one_line(cell)) for cell in line] for line in lines)
    return f"\ufeff{text.getvalue()}"


def _distinct(row: Ranked) -> Iterator[tuple[tuple[str, int], str]]:
    """Two columns may have one name."""
    seen = Counter[str]()
    for column, value in row.item.cells:
        seen[column] += 1
        yield (column, seen[column]), value


def _answers(row: Ranked, record: Record) -> list[str]:
    given = {verdict.member: verdict.words for verdict in row.verdicts}
    return [given.get(judge.id, "absent") for judge in record.run.panel.judges]


def _reason(verdict: ItemVerdict) -> str:
    return verdict.reason if verdict.is_printable else "The reason failed a check, and is only in the record."
