"""A week when things go wrong: failing calls, a new account's rate limits, kills, and two runs at once.

python -m benchmarks.failures [faults] [limits] [kills] [together] [--articles N] [--seed N]
"""

import argparse
import random
import signal
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from benchmarks.report import Report
from masthead.domain.articles.addresses import article_id
from masthead.store.marks import Marks
from tests.support.ingest.made_up_week import address
from tests.support.llm.messages_rules import RateLimit
from tests.support.llm.messages_server import MessagesServer, failing
from tests.support.week_command import CommandWeek, Process

LATENCY = 0.3  # seconds
KILLS = 20
JUDGES = 6
IN_FLIGHT = 8  # calls, at most, in one Lambda
WHOLE, SHARE = "{:,.0f}", "{:.1%}"


class Life(NamedTuple):
    """Of one process."""

    began: float
    ended: float
    killed: bool


def faults(report: Report, folder: Path, articles: int, seed: int) -> None:
    with MessagesServer(latency=LATENCY, fault=failing(0.2, seed=seed)) as server:
        week = CommandWeek(folder, server, articles, call_seconds=5)
        ended = week.run().successfully()
    injected = Counter(request.fault for request in server.requests if request.fault)
    report.note("A fifth of calls fail", f"{ended.seconds:.0f} s, ${server.usd:.2f}, {dict(injected)}")
    report.at_least("Verdicts given", len(week.record["verdicts"]) / (JUDGES * articles), 0.97, SHARE)


def limits(report: Report, folder: Path, articles: int, seed: int) -> None:
    """50 requests and 30,000 input and 8,000 output tokens a minute, with each minute cut to five seconds."""
    allowed = [RateLimit(50, "requests", 5), RateLimit(30_000, "input_tokens", 5), RateLimit(8_000, "output_tokens", 5)]
    with MessagesServer(latency=LATENCY, limits=allowed) as server:
        week = CommandWeek(folder, server, articles)
        ended = week.run().successfully()
    refused = sum(request.status == 429 for request in server.requests)
    report.note("Low rate limits", f"{ended.seconds:.0f} s, ${server.usd:.2f}, {refused:,} calls refused")
    report.at_least("Verdicts given", len(week.record["verdicts"]) / (JUDGES * articles), 1, SHARE)


def kills(report: Report, folder: Path, articles: int, seed: int) -> None:
    """The moments are drawn from the length of an undisturbed run. A `mark` races, or just beats, each kill."""
    chance = random.Random(seed)
    with MessagesServer(latency=LATENCY) as server:
        CommandWeek(folder / "calm", server, articles).run().successfully()
    starts = [request.start for request in server.requests]
    moments = sorted(chance.uniform(starts[0], starts[-5]) for _ in range(KILLS))

    lives, acknowledged = [], {}
    with MessagesServer(latency=LATENCY) as server:
        week = CommandWeek(folder / "killed", server, articles)
        for number, moment in enumerate(moments):
            run = week.start()
            _wait_for_progress(run, server, calls=sum(start <= moment for start in starts))
            url, note = address(number % articles), f"note {number}"
            mark = week.process("mark", url, "up", "--note", note)
            if number % 2:
                mark.wait()
            time.sleep(chance.uniform(0, LATENCY))
            for process in (run, mark):
                process.signal(signal.SIGKILL)
            lives.append(Life(run.started, time.monotonic(), run.wait().status == -signal.SIGKILL))
            if mark.wait().status == 0:
                acknowledged[article_id(url)] = note
        week.run().successfully()

    twice = {request: max(life for life in lives if life.began <= request.start) for request in server.paid_twice()}
    by_lambda = Counter((life, request.form == "Judgment" and request.member) for request, life in twice.items())
    oldest = max((life.ended - request.end for request, life in twice.items()), default=0)
    lost = [article for article, note in acknowledged.items() if note not in Marks(week.table).on(article).note]
    report.at_least("Kills", sum(life.killed for life in lives), KILLS, WHOLE)
    report.note("Calls paid twice", f"{len(twice)}; the oldest left the server {oldest:.1f} s before its kill")
    report.at_most("The most for one Lambda at one kill", max(by_lambda.values(), default=0), IN_FLIGHT, WHOLE)
    report.at_most(f"Lost, of {len(acknowledged)} acknowledged marks", len(lost), 0, WHOLE)
    report.at_least("Verdicts given", len(week.record["verdicts"]) / (JUDGES * articles), 1, SHARE)


def _wait_for_progress(run: Process, server: MessagesServer, calls: int) -> None:
    while run.poll() is None and len(server.billed) - len(server.paid_twice()) < calls:
        time.sleep(0.1)


def together(report: Report, folder: Path, articles: int, seed: int) -> None:
    with MessagesServer(latency=LATENCY) as server:
        week = CommandWeek(folder, server, articles)
        for process in [week.start(), week.start()]:
            process.wait().successfully()
    report.at_most("Issues from two runs started together", len(week.runs.states.values()), 1, WHOLE)
    report.at_most("Calls that they paid for twice", len(server.paid_twice()), 0, WHOLE)


def main() -> None:
    trials = {trial.__name__: trial for trial in (faults, limits, kills, together)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trials", nargs="*", default=list(trials))
    parser.add_argument("--articles", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    report = Report(f"{options.articles} articles, {LATENCY} s a call")
    for name in options.trials:
        with tempfile.TemporaryDirectory() as folder:
            trials[name](report, Path(folder), options.articles, options.seed)
    report.close()


if __name__ == "__main__":
    main()
