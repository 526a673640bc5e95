"""Ingest against a plain loop of feedparser and trafilatura, over the same simulated sites.

    python -m benchmarks.ingest

Each feed has a loopback address of its own, which needs Linux. The plain loop takes about a minute.
"""

import datetime as dt
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

import feedparser
import trafilatura

from masthead import wiring
from masthead.settings import Settings
from masthead.steps.ingest.ingest import ReadOptions, ingest
from masthead.wiring.sources import sources
from tests.support.ingest.sites import PRESENT, Site, item, page, prose, rss

FEEDS, PAGES, LATENCY = 65, 120, 0.3
OLD_ENTRIES = 10  # in each feed, which ingest stores as backlog and the plain loop skips
LAST_MONTH = PRESENT - dt.timedelta(days=30)


def publish(site: Site, number: int) -> str:
    fresh = [
        item(site.serve(f"/post/{n}", page(prose(n, paragraphs=20))), f"Post {n}", summary="A short teaser…")
        for n in range(number, PAGES, FEEDS)
    ]
    old = [item(f"{site.url}/old/{n}", f"Old {n}", date=LAST_MONTH, summary=prose(n, 1)) for n in range(OLD_ENTRIES)]
    return site.serve("/feed", rss(*fresh, *old, title=f"Site {number}", home=site.url))


def plain_loop(feeds: list[str]) -> int:
    extracted = 0
    for feed in feeds:
        for entry in feedparser.parse(feed).entries:
            if "/post/" in entry.link:
                with urlopen(entry.link) as response:
                    extracted += bool(trafilatura.extract(response.read(), include_comments=False))
    return extracted


def page_requests(sites: list[Site]) -> int:
    return sum(path != "/feed" for site in sites for path, _ in site.requests)


def main() -> None:
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory()))
        sites = [stack.enter_context(Site(f"127.0.1.{number + 1}", LATENCY)) for number in range(FEEDS)]
        feeds = [publish(site, number) for number, site in enumerate(sites)]
        (listed := home / "feeds.txt").write_text("\n".join(feeds))
        settings = Settings(home=home)
        context = wiring.context(settings)

        began = time.perf_counter()
        ingest(context, sources(settings), wiring.panel(settings), PRESENT, ReadOptions(str(listed)))
        ours = time.perf_counter() - began
        queued = context.articles.pending()
        print(f"ingest: {ours:.1f} s, {sum(article.from_page for article in queued)} pages extracted")

        for article in queued:
            context.articles.dequeue(article.id)
        before = page_requests(sites)
        ingest(context, sources(settings), wiring.panel(settings), PRESENT, ReadOptions(str(listed)))
        downloaded, waiting = page_requests(sites) - before, len(context.articles.pending())
        print(f"second ingest: {downloaded} pages downloaded, {waiting} articles queued for a model")

        began = time.perf_counter()
        extracted = plain_loop(feeds)
        plain = time.perf_counter() - began
        print(f"plain loop: {plain:.1f} s, {extracted} pages extracted")
        print(f"ingest is {plain / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
