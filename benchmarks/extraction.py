"""How much of each article, and how little else, an ingest stores when its feed gives only a teaser.

    python -m benchmarks.extraction FOLDER

FOLDER is laid out as in Zyte's article extraction benchmark: NAME.html.gz for each page, and ground-truth.json,
which maps each NAME to {"articleBody": text}. The score is that benchmark's: F1 over runs of four words.
"""

import gzip
import json
import re
import sys
from collections import Counter
from pathlib import Path
from statistics import harmonic_mean, mean
from tempfile import TemporaryDirectory

from masthead import wiring
from masthead.settings import Settings
from masthead.steps.ingest.ingest import ReadOptions, ingest
from masthead.wiring.sources import sources
from tests.support.ingest.sites import PRESENT, Site, item, rss

TEASER_WORDS = 25


def stored_texts(folder: Path, truths: dict[str, str]) -> dict[str, str]:
    with Site() as site, TemporaryDirectory() as home:
        items = []
        for name, truth in truths.items():
            page = gzip.decompress((folder / f"{name}.html.gz").read_bytes())
            teaser = " ".join(truth.split()[:TEASER_WORDS])[:200]
            items.append(item(site.serve(f"/{name}", page), name, summary=f"{teaser}…"))
        settings = Settings(home=Path(home))
        context = wiring.context(settings)
        ingest(
            context, sources(settings), wiring.panel(settings), PRESENT, ReadOptions(site.serve("/feed", rss(*items)))
        )
        return {a.title: context.documents.get(a.document).text for a in context.articles.seen() if a.document}


def shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[at : at + 4]) for at in range(max(1, len(words) - 3)))


def main(folder: Path) -> None:
    labels = json.loads((folder / "ground-truth.json").read_text(encoding="utf-8"))
    truths = {name: label["articleBody"] for name, label in labels.items()}
    texts = stored_texts(folder, truths)
    pairs = [(shingles(texts.get(name, "")), shingles(truth)) for name, truth in truths.items()]
    precision = mean((found & true).total() / found.total() for found, true in pairs)
    recall = mean((found & true).total() / true.total() for found, true in pairs)
    f1 = harmonic_mean([precision, recall])
    print(f"{len(pairs)} pages: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
