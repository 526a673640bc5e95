"""What a week costs, stage by stage, beside its estimate and its printed cost; and how long the command takes.

python -m benchmarks.week [cost] [presets] [time] [--articles N | --feeds FILE] [--latency SECONDS]
"""

import argparse
import re
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.report import Report
from tests.support.llm.lifelike import lifelike
from tests.support.llm.messages_server import MessagesServer, Request
from tests.support.week_command import CommandWeek, Ended

CONCURRENCY = 8
THINKING = 500
ARTICLE_TOKENS = 4_000  # the mean of a real week's
DOLLARS, SHARE = "${:.2f}", "{:.1%}"


@dataclass
class Measured:
    server: MessagesServer
    week: CommandWeek
    estimate: str
    ended: Ended

    @property
    def line(self) -> str:
        calls, ended = len(self.server.billed), self.ended
        return f"${self.server.usd:.2f}, {calls:,} calls, {ended.seconds:.0f} s, {ended.megabytes:.0f} MB"

    @property
    def with_thinking(self) -> float:
        """Thinking is billed as output, and changes nothing else."""
        return sum(request.usd_thinking(THINKING) for request in self.server.billed)

    def off_by(self, pattern: str, said: str, billed: float) -> float:
        return abs(float(re.findall(pattern, said)[-1]) / billed - 1)


def measure(options: argparse.Namespace, model: str = "claude", estimate: bool = False, **serving: Any) -> Measured:
    server = MessagesServer(lifelike, options.latency, **serving)
    with tempfile.TemporaryDirectory() as folder, server:
        week = CommandWeek(Path(folder), server, options.articles, ARTICLE_TOKENS, model=model, run_budget=1_000)
        week.feeds = options.feeds or week.feeds
        said = week.run("--estimate").successfully().output if estimate else ""
        return Measured(server, week, said, week.run().successfully())


def cost(report: Report, options: argparse.Namespace) -> None:
    ours = measure(options, estimate=True)
    billed = ours.server.usd
    kinds: dict[str, list[Request]] = defaultdict(list)
    for request in ours.server.billed:
        kinds[f"{request.form} on {request.model}"].append(request)
    for kind, requests in kinds.items():
        sizes = (f"{fmean(request.usage[part] for request in requests):7,.0f}" for part in requests[0].usage)
        report.note(kind, f"${sum(request.usd for request in requests):.3f} {len(requests):5} x {' '.join(sizes)}")
    report.note("(tokens a call: fresh, written, read, output)", ours.line)
    report.at_most("Cost", billed, 3, DOLLARS)
    report.at_most(f"With {THINKING} tokens in each call that thinks", ours.with_thinking, 4.5, DOLLARS)
    report.at_most("The estimate is off by", ours.off_by(r"Estimate: \$([\d.]+)\b", ours.estimate, billed), 0.25, SHARE)
    higher = ours.off_by(r"or \$([\d.]+) ", ours.estimate, ours.with_thinking)
    report.at_most("The estimate with thinking is off by", higher, 0.25, SHARE)
    report.at_most(
        "The printed cost is off by", ours.off_by(r"Cost: \$([\d.]+)", ours.ended.output, billed), 0.05, SHARE
    )


def presets(report: Report, options: argparse.Namespace) -> None:
    for name, model, cache_seconds in (
        ("thrifty", "thrifty", 300),
        ("thorough", "thorough", 300),
        ("No cache", "claude", 0),
    ):
        other = measure(options, model, cache_seconds=cache_seconds)
        report.note(name, f"{other.line}; ${other.with_thinking:.2f} with thinking")


def time(report: Report, options: argparse.Namespace) -> None:
    ours = measure(options)
    least = critical_path(ours.server) * options.latency
    before, after = ours.server.requests[0].start - ours.ended.started, ours.ended.finished - ours.server.billed[-1].end
    report.note("From the command's start to its end", f"{ours.ended.seconds:.1f} s; its critical path, {least:g} s")
    report.note(
        "Before the first call, after the last, and CPU", f"{before:.1f}, {after:.1f}, {ours.ended.cpu_seconds:.1f} s"
    )
    report.at_most("The whole command, to its critical path", ours.ended.seconds / least, 1.2)


def critical_path(server: MessagesServer) -> int:
    """The fewest calls in a row: the pool's readings in full waves, and then the longest chain of the other calls."""
    first = [request for request in server.of("Judgment") if "haiku" in request.model]
    close = [request for request in server.of("Judgment") if "haiku" not in request.model]
    together = CONCURRENCY * len({request.member for request in first})
    rounds = (
        ceil(len(server.of("Description")) / CONCURRENCY) + ceil(len(first) / together) + ceil(len(close) / together)
    )
    reached = max(request.end for request in close)
    for request in sorted(server.billed, key=lambda request: request.end):
        if request.start >= reached:
            rounds, reached = rounds + 1, request.end
    return rounds


def main() -> None:
    trials = {trial.__name__: trial for trial in (cost, presets, time)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", default=list(trials))
    parser.add_argument("--articles", type=int, default=120)
    parser.add_argument("--feeds", type=Path, help="a week of your own, which ends on 2026-12-19")
    parser.add_argument("--latency", type=float, default=1)
    options = parser.parse_args()
    report = Report(f"{options.feeds or f'{options.articles} made-up articles'}, {options.latency:g} s a call")
    for name in options.trials:
        trials[name](report, options)
    report.close()


if __name__ == "__main__":
    main()
