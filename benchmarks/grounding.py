"""How many false sentences `masthead check` catches, and how many true ones it flags.

python -m benchmarks.grounding FILE... [--half first|second] [--model M] [--verbose]

Each FILE is a JSON list of cases, made without sight of the checks. A case is one of:

    {"doc": TEXT, "summary": TEXT, "label": 1 if it is consistent, else 0}     as in SummEdits
    {"sources": [{"title", "publisher", "author", "text"}], "sentences": [{"text", "fault": its kind, or ""}]}

A summary counts once, and is flagged if any of its sentences is. Of a paragraph, each sentence counts.
"""

import argparse
import hashlib
import json
import sys
import tempfile
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

from masthead import wiring
from masthead.adapters.documents.files import read_document
from masthead.domain.articles.documents import Document
from masthead.domain.errors import MastheadError
from masthead.settings import Settings
from masthead.steps.evidence.check import Checked, Checker, checker


@dataclass(frozen=True)
class Outcome:
    fault: str  # empty for what is true
    sentences: Sequence[Checked]

    @property
    def flagged(self) -> bool:
        return not all(sentence.supported for sentence in self.sentences)


def outcomes(checking: Checker, case: Mapping[str, Any]) -> list[Outcome]:
    if "summary" in case:
        checked = checking.against_sources(case["summary"], {"source1": _document(case["doc"])})
        return [Outcome("" if case["label"] else "inconsistent", checked)]
    evidence = {f"source{number}": _document(**source) for number, source in enumerate(case["sources"], 1)}
    checked = checking.paragraphs([[sentence["text"] for sentence in case["sentences"]]], evidence)
    return [Outcome(given["fault"], [result]) for given, result in zip(case["sentences"], checked, strict=True)]


def report(name: str, results: Sequence[Outcome]) -> None:
    true, false = [each for each in results if not each.fault], [each for each in results if each.fault]
    if not (true and false):
        raise MastheadError(f"{name} needs both true and false cases. Give more of it.")
    kinds = {kind: [each for each in false if each.fault == kind] for kind in sorted({each.fault for each in false})}
    print(name)
    for kind, cases in {"true": true, "false": false, **(kinds if len(kinds) > 1 else {})}.items():
        _share(f"{kind}, flagged", [case.flagged for case in cases])
    _share("true sentences, rejected by code", [s.code == "rejection" for case in true for s in case.sentences])
    accuracy = mean([mean(case.flagged for case in false), mean(not case.flagged for case in true)])
    print(f"  {'balanced accuracy':<34}{100 * accuracy:>6.1f}")


def _share(label: str, hits: Sequence[bool]) -> None:
    print(f"  {label:<34}{mean(hits):>7.1%}  {sum(hits)} of {len(hits)}")


def _document(text: str, title: str = "Source", publisher: str = "", author: str = "") -> Document:
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "source.md")).write_text(text.replace("<", "&lt;"), encoding="utf-8")
        return Document(title=title, publisher=publisher, author=author, blocks=read_document(path).blocks)


def _half(case: Mapping[str, Any]) -> str:
    """Halves share no SummEdits document, so that one can be kept unseen while the checks are worked on."""
    text = case["doc"] if "doc" in case else case["sources"][0]["text"]
    return ("first", "second")[hashlib.sha256(text.encode()).digest()[0] % 2]


def _arguments(command_line: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--model", default="extractive")
    parser.add_argument("--half", choices=("first", "second"))
    parser.add_argument("--verbose", action="store_true", help="show each wrong answer")
    return parser.parse_args(command_line)


def main(command_line: Sequence[str]) -> None:
    given = _arguments(command_line)
    everything: list[Outcome] = []
    with tempfile.TemporaryDirectory() as scratch:
        settings = Settings.read().apart(Path(scratch))
        context, panel = wiring.context(settings), wiring.panel(settings)
        checking = checker(context, panel, wiring.models(settings, panel, given.model))
        for file in given.files:
            cases = [case for case in json.loads(file.read_text(encoding="utf-8")) if given.half in (None, _half(case))]
            with ThreadPoolExecutor(context.limits.concurrency) as threads:
                results = [each for found in threads.map(partial(outcomes, checking), cases) for each in found]
            report(file.stem, results)
            everything += results
    if len(given.files) > 1:
        report("all", everything)
    for wrong in everything:
        if given.verbose and wrong.flagged != bool(wrong.fault):
            for sentence in wrong.sentences:
                print(f"{wrong.fault or 'true'}: {sentence.text} ({sentence.code}: {sentence.reason})", file=sys.stderr)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (MastheadError, OSError) as error:
        sys.exit(str(error))
