"""What a week costs and how long it takes, beside a baseline with no cache and one call at a time in each Lambda.

python -m benchmarks.week [--articles N] [--latency SECONDS] [--requests-a-minute N]
"""

import argparse
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.report import Report
from tests.support.llm import messages_rules as rules
from tests.support.llm.messages_server import MessagesServer, Request
from tests.support.week_command import CommandWeek, Ended

CONCURRENCY = 8
THINKING = 500
DOLLARS = "${:.2f}"


@dataclass
class Measured:
    server: MessagesServer
    ended: Ended
    start_up: float  # seconds before the first call

    @property
    def line(self) -> str:
        calls, ended = len(self.server.billed), self.ended
        return f"${self.server.usd:.2f}, {calls:,} calls, {ended.seconds:.0f} s, {ended.megabytes:.0f} MB"

    @property
    def verdicts(self) -> list[Request]:
        return [request for request in self.server.of("Judgment") if request.usage]

    @property
    def verdict_seconds(self) -> float:
        return max(request.end for request in self.verdicts) - min(request.start for request in self.verdicts)

    @property
    def article_dollars(self) -> float:
        return sum(map(_article_dollars, self.verdicts))


def _article_dollars(verdict: Request) -> float:
    """The article is the last block before the persona, so it is in the last part to be cached."""
    _, article, _ = rules.blocks(verdict.body)
    fresh, _, read = rules.PRICES[verdict.body["model"]]
    written, was_read = verdict.usage["cache_creation_input_tokens"], verdict.usage["cache_read_input_tokens"]
    return rules.tokens(article["text"]) * (1.25 * fresh if written else read if was_read else fresh) / 1e6


def least_rounds(server: MessagesServer) -> int:
    """The fewest calls in a row that these requests could have been made in, with no wait for any cache."""

    def waves(requests: list[Request], lambdas: int = 1) -> int:
        return ceil(sum(bool(request.usage) for request in requests) / lambdas / CONCURRENCY)

    drafted = server.of("Piece")[0].start
    exchanges, ruling, closing, citations_checked = 2 * 2, 1, 1, 1
    return (
        waves(server.of("Description"))
        + waves(server.of("Judgment"), lambdas=len(server.of("Takes")))
        + sum(waves(server.of(form)) for form in ("Takes", "Frames", "Reaction", "Selection", "Piece"))
        + (exchanges + ruling + closing + citations_checked)
        + waves([request for request in server.of("FactCheck") if request.start > drafted])
        + len(server.of("Thesis", "Corrections"))  # each reads what the one before it left
    )


def measure(options: argparse.Namespace, model: str = "claude", baseline: bool = False, **serving: Any) -> Measured:
    limits = [rules.RateLimit(options.requests_a_minute)] if options.requests_a_minute else []
    server = MessagesServer(latency=options.latency, limits=limits, cache_seconds=0 if baseline else 300, **serving)
    with tempfile.TemporaryDirectory() as folder, server:
        settings = {"model": model, "concurrency": 1 if baseline else CONCURRENCY, "run_budget": 1_000}
        process = CommandWeek(Path(folder), server, options.articles, **settings).start()
        return Measured(server, process.wait().successfully(), server.requests[0].start - process.started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=120)
    parser.add_argument("--latency", type=float, default=1)
    parser.add_argument("--requests-a-minute", type=int)
    options = parser.parse_args()
    report = Report(f"{options.articles} articles of 2,000 tokens, {options.latency:g} s a call")

    with ThreadPoolExecutor(1) as aside:  # the baseline is long and nearly idle
        plain = aside.submit(measure, options, baseline=True)
        thrifty = measure(options, "thrifty")
        report.note("Thrifty", thrifty.line)
        for model in ("claude", "thrifty"):
            thinking = measure(options, model, thinking_tokens=THINKING)
            report.note(f"--model {model}, {THINKING} thinking tokens a call", thinking.line)
        ours = measure(options)
        report.note("Masthead", ours.line)
        baseline = plain.result()
    report.note("Baseline", baseline.line)
    report.note("Tokens in a verdict", f"{fmean(request.usage['output_tokens'] for request in ours.verdicts):.0f}")
    report.note("Verdict stage", f"{ours.verdict_seconds:.1f} s; the baseline's, {baseline.verdict_seconds:.1f} s")
    least, taken = least_rounds(ours.server) * options.latency, ours.ended.seconds - ours.start_up
    report.note("From the first call to the files", f"{taken:.1f} s; the least possible, {least:g} s")

    report.at_most("Article tokens' cost, to the baseline's", ours.article_dollars / baseline.article_dollars, 0.30)
    report.at_most("Cost for each 120 articles", ours.server.usd * 120 / options.articles, 5.50, DOLLARS)
    report.at_most("The same, thrifty", thrifty.server.usd * 120 / options.articles, 2.00, DOLLARS)
    if not options.requests_a_minute:
        report.at_most("Verdict stage's time, to the baseline's", ours.verdict_seconds / baseline.verdict_seconds, 0.20)
        report.at_most("Whole run's time, to the least possible", taken / least, 1.25)
    report.close()


if __name__ == "__main__":
    main()
