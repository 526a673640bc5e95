"""A week when things go wrong: failing calls, a new account's rate limits, kills, and two runs at once.

python -m benchmarks.failures [faults] [limits] [kills] [together] [--articles N] [--seed N]
"""

import argparse
import random
import signal
import tempfile
import time
from collections import Counter
from math import inf
from pathlib import Path

from benchmarks.report import Report
from tests.support.ingest.made_up_week import address
from tests.support.llm.messages_rules import RateLimit
from tests.support.llm.messages_server import MessagesServer, failing
from tests.support.week_command import CommandWeek, Process

LATENCY = 0.3  # seconds
KILLS = 20
JUDGES = 6
UNSTORED = 1  # seconds for which a reply that has left the server still counts as in flight
WHOLE, SHARE = "{:,.0f}", "{:.1%}"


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

    killed, acknowledged = [], []
    with MessagesServer(latency=LATENCY) as server:
        week = CommandWeek(folder / "killed", server, articles)
        for number, moment in enumerate(moments):
            run = week.start()
            _wait_for_progress(run, server, calls=sum(start <= moment for start in starts))
            url, note = address(number % articles), f"note {number}."
            mark = week.process("mark", url, "up", "--note", note)
            if number % 2:
                mark.wait()
            time.sleep(chance.uniform(0, LATENCY))
            for process in (run, mark):
                process.signal(signal.SIGKILL)
            killed_at = time.monotonic()
            if run.wait().status == -signal.SIGKILL:
                killed.append(killed_at)
            if mark.wait().status == 0:
                acknowledged.append((url, note))
        week.run().successfully()
        lost = [note for url, note in acknowledged if note not in week.process("why", url).wait().output]

    twice = server.paid_twice()
    waited = [min(kill for kill in killed if kill >= request.start) - (request.end or inf) for request in twice]
    report.at_least("Kills", len(killed), KILLS, WHOLE)
    report.note("Calls paid twice", f"{len(twice)}; the oldest ended {max([0, *waited]):.2f} s before its kill")
    report.at_most("Paid twice, though not in flight at a kill", sum(wait > UNSTORED for wait in waited), 0, WHOLE)
    report.at_most(f"Missing from `why`, of {len(acknowledged)} acknowledged marks", len(lost), 0, WHOLE)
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
