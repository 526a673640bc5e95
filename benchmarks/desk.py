"""Whether two years of stored weeks slow the desk's pages.

python -m benchmarks.desk [--weeks N] [--articles N]
"""

import argparse
import datetime as dt
import math
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from benchmarks.history import SECONDS, a_real_week, fill
from benchmarks.report import Report
from masthead import wiring
from masthead.adapters.storage.sqlite import SqliteTable
from masthead.desk.desk import Desk
from masthead.local.desk import Laptop
from masthead.settings import Settings
from masthead.steps.articles.search import search_issues, update_index
from masthead.steps.curation.issues import newest_issue
from tests.support.desk import ADDRESS, Curator
from tests.support.ingest.made_up_week import DAY, address
from tests.support.llm.messages_server import MessagesServer

ROUNDS = 9
PRESENT = dt.datetime.combine(DAY, dt.time.max, dt.UTC)


def stock(folder: Path, weeks: int, articles: int) -> None:
    """Two stores whose latest week is the same."""
    with MessagesServer() as server:
        week = a_real_week(folder / "template", server, articles)
    for name, earlier in (("one", 0), ("many", weeks - 1)):
        context = wiring.context(Settings.read({"home": folder / name}))
        for item in week:
            context.table.put(item)
        fill(context.table, [item for item in week if not item.partition.startswith("search")], earlier)
        update_index(context)
        search_issues(context, "pricing")


def curator_at(home: Path) -> Curator:
    settings = Settings.read({"home": home, "model": "claude"})
    context = replace(wiring.context(settings), now=lambda: PRESENT)
    return Curator(Desk(settings, context, ADDRESS, Laptop(settings, PRESENT))).sign_in()


def best_times(curators: list[Curator], path: str) -> list[float]:
    """Processor time, with the desks taking turns."""
    best = [math.inf] * len(curators)
    for _ in range(ROUNDS):
        for place, curator in enumerate(curators):
            started = time.process_time()
            curator.reads(path)
            best[place] = min(best[place], time.process_time() - started)
    return best


def measure(folder: Path, report: Report) -> None:
    one, many = curator_at(folder / "one"), curator_at(folder / "many")
    article = one.desk.context.articles.find(address(1))
    issue = f"/issues/{newest_issue(one.desk.context).id}"
    pages = {
        "Today": "/",
        "Week, with the pool": "/week?again",
        "Week, with the run": "/week",
        "Issue": issue,
        "Issue, its pieces": f"{issue}/pieces",
        "Issue, its revisions": f"{issue}/revisions",
        "Archive": "/archive",
        "Archive, an article": f"/articles/{article.id}",
        "Feeds": "/feeds",
        "Health": "/health",
    }
    with patch.object(SqliteTable, "scan", side_effect=AssertionError("A page scanned the table.")):
        for name, path in pages.items():
            first, later = best_times([one, many], path)
            report.at_most(f"{name} ({first * 1000:.0f} ms, then {later * 1000:.0f} ms)", later / first, 2)
        [slowest] = best_times([many], f"/archive?q={' '.join(article.title.split()[:3])}")
        report.at_most("A search", slowest, 1, SECONDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=100)
    parser.add_argument("--articles", type=int, default=120)
    options = parser.parse_args()
    report = Report(f"A page's time with {options.weeks} stored weeks of {options.articles} articles, to that with one")
    with tempfile.TemporaryDirectory() as folder:
        stock(Path(folder), options.weeks, options.articles)
        measure(Path(folder), report)
    report.close()


if __name__ == "__main__":
    main()
