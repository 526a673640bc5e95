"""Whether two years of stored weeks slow a run, or the commands that should answer at once.

python -m benchmarks.history [--weeks N] [--articles N] [--latency SECONDS]
"""

import argparse
import datetime as dt
import re
import tempfile
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from benchmarks.report import Report
from masthead.domain.articles.article import Article
from masthead.domain.values import fingerprint
from masthead.ports import Item, Table
from masthead.steps.context import Context
from masthead.steps.curation.marks import mark_article
from masthead.store.articles import Articles
from tests.support.ingest.made_up_week import DAY, address
from tests.support.llm.messages_server import MessagesServer
from tests.support.week_command import CommandWeek

MARKS = 15  # in each week
_NAME_OR_DATE = re.compile(r"\b[0-9a-f]{8,}\b|\d{4}-\d\d-\d\d")
SECONDS = "{:.2f} s"


def weeks_earlier(items: Sequence[Item], weeks: int) -> Iterator[Item]:
    """A real week's items, with earlier dates and with new ids for its articles and documents."""
    ids = {item.partition.partition("#")[2] for item in items if item.partition.startswith(("article#", "doc#"))}

    @cache
    def moved(found: str) -> str:
        if "-" in found:
            return str(dt.date.fromisoformat(found) - dt.timedelta(weeks=weeks))
        return fingerprint(found, str(weeks), length=len(found)) if found in ids else found

    for item in items:
        partition, key, body = (
            _NAME_OR_DATE.sub(lambda m: moved(m[0]), t) for t in (item.partition, item.key, item.body)
        )
        if (partition, key) != (item.partition, item.key) and not partition.startswith("seen#"):
            yield Item(partition, key, body, item.format)


def fill(table: Table, template: Sequence[Item], weeks: int) -> None:
    for back in range(1, weeks + 1):
        for item in weeks_earlier(template, back):
            if item.partition.startswith("article#") and item.key == "article":
                Articles(table).save(Article.model_validate_json(item.body))  # which also indexes it by month
            else:
                table.put(item)


def a_real_week(folder: Path, server: MessagesServer, articles: int) -> list[Item]:
    week = CommandWeek(folder, server, articles, seed=1)
    week.ingest().successfully()
    context = Context(week.table, model=None, now=lambda: dt.datetime.combine(DAY, dt.time(), dt.UTC))
    for number in range(min(MARKS, articles)):
        mark_article(context, address(number), "up" if number % 3 else "down", "")
    week.run().successfully()
    return list(week.table.scan())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=104)
    parser.add_argument("--articles", type=int, default=120)
    parser.add_argument("--latency", type=float, default=0.1)
    options = parser.parse_args()
    report = Report(f"{options.weeks} stored weeks of {options.articles} articles, {options.latency:g} s a call")

    with tempfile.TemporaryDirectory() as folder, MessagesServer(latency=options.latency) as server:
        new, old = (CommandWeek(Path(folder, name), server, options.articles) for name in ("new", "old"))
        old.home.mkdir()
        fill(old.table, a_real_week(Path(folder, "template"), server, options.articles), options.weeks)
        report.note("Stored", f"{(old.home / 'masthead.db').stat().st_size / 1e6:,.0f} MB")
        first, later = new.run().successfully(), old.run().successfully()
        for name, week, run in (("A first run", new, first), ("A run after all those weeks", old, later)):
            verdicts = len(week.record["verdicts"])
            report.note(name, f"{run.seconds:.1f} s ({run.cpu_seconds:.1f} s of CPU), {verdicts} verdicts")
        report.at_most("Its time, to a first run's", later.seconds / first.seconds, 1.2)
        for command in (["--help"], ["mark", address(0), "up"], ["why", address(0)]):
            best = min(old.process(*command).wait().successfully().seconds for _ in range(5))
            report.at_most(f"masthead {command[0]}, best of five", best, 0.5, SECONDS)
    report.close()


if __name__ == "__main__":
    main()
