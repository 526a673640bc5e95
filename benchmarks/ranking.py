"""`ask --each` on 500 rows against a tenth as many: time, cost, memory, and how near its estimate comes.

python -m benchmarks.ranking [--rows N] [--latency SECONDS]
"""

import argparse
import csv
import re
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.report import Report
from masthead.adapters.documents.files import read_tables
from masthead.project import SAMPLE
from tests.support.llm.messages_server import MessagesServer
from tests.support.week_command import CommandWeek, Ended


def measure(folder: Path, rows: int, latency: float) -> tuple[Ended, float]:
    """The command's ending, and the server's bill. The rows are the sample's, numbered so that no two are alike."""
    [sample] = read_tables(SAMPLE / "pipeline" / "deals.csv")
    with MessagesServer(latency=latency) as server:
        command = CommandWeek(folder, server, articles=1, run_budget=1_000)
        with (folder / "deals.csv").open("w", encoding="utf-8", newline="") as file:
            deals = zip(range(rows), cycle(sample.rows))
            csv.writer(file).writerows([sample.header, *([f"{name} {n}", *rest] for n, (name, *rest) in deals)])
        ended = command.process("ask", "--each", folder / "deals.csv", "--out", command.out).wait().successfully()
    assert len(command.record["ranking"]) == rows
    return ended, server.usd


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=500)
    parser.add_argument("--latency", type=float, default=1)
    options = parser.parse_args()
    report = Report(f"{options.rows:,} rows against a tenth as many, {options.latency:g} s a call")
    with tempfile.TemporaryDirectory() as folder:
        small, small_usd = measure(Path(folder, "small"), options.rows // 10, options.latency)
        large, usd = measure(Path(folder, "large"), options.rows, options.latency)
    [estimate] = map(float, re.findall(r"Estimate: \$(\d+\.\d+)", large.output))
    report.note("The small table", f"${small_usd:.2f}, {small.seconds:.0f} s")
    report.note("The large table", f"${usd:.2f}, {large.seconds:.0f} s, estimated at ${estimate:.2f}")
    report.at_most("Time grows by", large.seconds / small.seconds, 11)
    report.at_most("Cost grows by", usd / small_usd, 11)
    report.at_most("The estimate is off by", abs(estimate / usd - 1), 0.25, "{:.0%}")
    report.at_most("Peak MB", large.megabytes, 512, "{:,.0f}")
    report.close()


if __name__ == "__main__":
    main()
