"""How record.html grows from an ordinary week to the largest pool. The weeks are simulated.

python -m benchmarks.record_page
"""

import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Browser

from masthead import render
from masthead.domain.articles.documents import Block, Document
from masthead.domain.record.record import Record
from masthead.domain.runs.pool import POOL_LIMIT
from tests.support.browser import chromium
from tests.support.records import SEATS, week

ORDINARY = 120  # articles
MEMBERS = 6
SENTENCE = "A sentence of some twenty words, which is about as long as the ones that the trade press tends to write. "


def simulated(articles: int) -> Record:
    """Each verdict has an assessment of 150 words, an angle, a word from experience and three citations."""
    record = week()
    panel = record.run.panel
    more = (panel.judges[0].model_copy(update={"id": f"m{n}"}) for n in range(MEMBERS - len(panel.judges)))
    panel = panel.model_copy(update={"members": (*panel.members, *more)})
    words = {"assessment": SENTENCE * 7, "angle": SENTENCE, "from_experience": SENTENCE * 2, "from_article": (1, 2, 3)}
    document = Document(title="A story", publisher="A publisher", blocks=(Block(sentences=(SENTENCE,) * 5),))
    added = [f"n{n}" for n in range(articles - len(record.sources))]
    sources = {n: record.sources[SEATS].model_copy(update={"id": n, "title": f"Story {n}"}) for n in added}
    verdicts = [
        record.verdicts[0].model_copy(update={"article": article, "member": member.id, **words})
        for article in added
        for member in panel.judges
    ]
    return replace(
        record,
        run=record.run.model_copy(update={"panel": panel}),
        sources={**record.sources, **sources},
        evidence={**record.evidence, **dict.fromkeys(added, document)},
        verdicts=[*record.verdicts, *verdicts],
    )


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(articles: int, browser: Browser, path: Path) -> dict[str, float]:
    record, page = simulated(articles), browser.new_page()
    figures = {
        "render (s)": seconds(lambda: path.write_text(render.record_html(record), encoding="utf-8")),
        "size (MB)": path.stat().st_size / 1e6,
        "load (s)": seconds(lambda: page.goto(path.as_uri())),
        "search (s)": seconds(lambda: page.fill("#filter", "Story n99")),
        "open a verdict (s)": seconds(lambda: page.click(".heat tr:not([hidden]) button")),
    }
    page.close()
    return figures


def main() -> None:
    render.record_html(week())  # compile the templates
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        small, large = (measure(size, browser, Path(scratch) / "record.html") for size in (ORDINARY, POOL_LIMIT))
    print(f"{'articles':20}{ORDINARY:8}{POOL_LIMIT:8}{POOL_LIMIT / ORDINARY:8.1f}x")
    for name in small:
        print(f"{name:20}{small[name]:8.2f}{large[name]:8.2f}{large[name] / small[name]:8.1f}x")


if __name__ == "__main__":
    main()
