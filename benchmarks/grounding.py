"""How many faults the checks catch, and how many true sentences they flag.

python -m benchmarks.grounding planted FEEDS [--as-of DATE] [--each N] [--seed N] [--model M]
python -m benchmarks.grounding summedits FILE... [--half first|second] [--model M]
"""

import argparse
import datetime as dt
import hashlib
import json
import random
import sys
import tempfile
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import mean

from benchmarks.planting import FAULTS, TRUTHS, Edit
from masthead import wiring
from masthead.adapters.documents.files import read_document
from masthead.domain.articles.documents import Citation, Evidence
from masthead.domain.errors import MastheadError
from masthead.domain.evidence.checks import check_fact
from masthead.domain.evidence.receipts import Receipt, receipts
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.steps.evidence.check import Checker, checker
from masthead.wiring.feeds import ingest


def planted(checking: Checker, evidence: Evidence, each: int, seed: int, verbose: bool) -> None:
    """Each sentence is checked twice: with its citation, as in a run, and without, as by `masthead check`."""
    print(f"{len(evidence)} articles. The share flagged:\n{'':<34}{'cases':>6}{'cited':>9}{'uncited':>9}")
    kinds = {kind: list(islice(_cases(edit, evidence, seed), each)) for kind, edit in (FAULTS | TRUTHS).items()}
    texts = [text for cases in kinds.values() for text, _ in cases]
    uncited = dict(zip(texts, receipts(texts, evidence), strict=True))
    for kind, cases in kinds.items():
        cited = [Receipt(text, "fact", (c,), check_fact(text, [c], evidence)) for text, c in cases]
        shares = ""
        for found in (cited, [uncited[text] for text, _ in cases]):
            results = [checking.settle(receipt, evidence) for receipt in found]
            shares += f"{mean(not r.supported for r in results):>9.1%}" if results else f"{'-':>9}"
            for result in results:
                if verbose and result.supported == (kind in FAULTS):
                    print(f"  {kind}: {result.text} ({result.reason})", file=sys.stderr)
        print(f"{kind:<34}{len(cases):>6}{shares}")
        if kind == "true: verbatim" and cases:
            unattributed = mean(any(flag.kind == "attribution" for flag in receipt.flags) for receipt in cited)
            print(f"{'  asked to name who says so':<40}{unattributed:>9.1%}")


def summedits(checking: Checker, files: Sequence[Path], half: str | None, scratch: Path, verbose: bool) -> None:
    """A summary counts as consistent when `masthead check` would exit with 0."""
    print(f"{'':<20}{'cases':>6}{'caught':>9}{'wrongly flagged':>17}{'balanced accuracy':>19}")
    scores = []
    for file in files:
        flagged: dict[int, list[bool]] = {0: [], 1: []}
        for case in json.loads(file.read_text(encoding="utf-8")):
            if half not in (None, _half(case["doc"])):
                continue
            (source := scratch / "source.txt").write_text(case["doc"], encoding="utf-8")
            results = checking.against_sources(case["summary"], {"source": read_document(source)})
            reasons = [result.reason for result in results if not result.supported]
            flagged[case["label"]].append(bool(reasons))
            if verbose and bool(reasons) == bool(case["label"]):
                print(f"  label {case['label']}: {case['summary']} {reasons}", file=sys.stderr)
        if not all(flagged.values()):
            raise MastheadError(f"{file} needs both consistent and inconsistent summaries. Give more of it.")
        caught, wrongly = mean(flagged[0]), mean(flagged[1])
        scores.append(50 * (caught + 1 - wrongly))
        print(f"{file.stem:<20}{sum(map(len, flagged.values())):>6}{caught:>9.1%}{wrongly:>17.1%}{scores[-1]:>19.1f}")
    print(f"{'mean':<20}{mean(scores):>51.1f}")


def _half(document: str) -> str:
    """Halves share no document, so that one can be kept unseen while the checks are worked on."""
    return ("first", "second")[hashlib.sha256(document.encode()).digest()[0] % 2]


def _cases(edit: Edit, evidence: Evidence, seed: int) -> Iterator[tuple[str, Citation]]:
    chance = random.Random(seed)
    places = [
        (article, number, sentence)
        for article, document in sorted(evidence.items())
        for number, (kind, sentence) in enumerate(((b.kind, s) for b in document.blocks for s in b.sentences), 1)
        if kind == "prose" and 8 <= len(sentence.split()) <= 60 and sentence.endswith(".")
    ]
    chance.shuffle(places)
    for article, number, sentence in places:
        if text := edit(sentence, evidence[article], chance):
            yield text, Citation(article=article, sentence=number)


def _articles(context: Context, settings: Settings, feeds: str, day: dt.date) -> Evidence:
    ingest(context, settings, feeds=feeds, present=dt.datetime.combine(day, dt.time.max, dt.UTC), pages=False)
    return {a.id: context.documents.get(a.document) for a in context.articles.seen() if a.document and not a.backlog}


def _arguments(command_line: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("test", choices=("planted", "summedits"))
    parser.add_argument("paths", nargs="+", help="an OPML file or a feed; or SummEdits files")
    parser.add_argument("--model", default="extractive")
    parser.add_argument("--as-of", type=dt.date.fromisoformat, default=dt.datetime.now(dt.UTC).date())
    parser.add_argument("--each", type=int, default=200, help="the most cases of one kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--half", choices=("first", "second"))
    parser.add_argument("--verbose", action="store_true", help="show each wrong answer")
    return parser.parse_args(command_line)


def main(command_line: Sequence[str]) -> None:
    given = _arguments(command_line)
    with tempfile.TemporaryDirectory() as scratch:
        settings = Settings.read().apart(Path(scratch))
        context, panel = wiring.context(settings), wiring.panel(settings)
        checking = checker(context, panel, wiring.models(settings, panel, given.model))
        if given.test == "planted":
            evidence = _articles(context, settings, given.paths[0], given.as_of)
            planted(checking, evidence, given.each, given.seed, given.verbose)
        else:
            summedits(checking, [Path(path) for path in given.paths], given.half, Path(scratch), given.verbose)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (MastheadError, OSError) as error:
        sys.exit(str(error))
