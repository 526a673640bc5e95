"""A week ten times the usual size: its time, cost and memory, and AWS's limits.

python -m benchmarks.scale [--articles N] [--latency SECONDS]
"""

import argparse
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import boto3

from benchmarks.report import Report
from masthead.domain.llm.choice import models_for
from masthead.lambdas import Invocation
from masthead.local.runtime import local_executions
from masthead.settings import Settings
from masthead.steps.context import Context
from masthead.steps.runs import attempts
from masthead.steps.runs.freeze import freeze_week
from tests.support.llm.lifelike import lifelike
from tests.support.llm.messages_server import MessagesServer
from tests.support.llm.scripted import Scripted
from tests.support.week_command import CommandWeek

WHOLE = "{:,.0f}"


@dataclass
class Measured:
    week: CommandWeek
    usd: float
    seconds: float
    megabytes: float  # of the one process that holds moto and every handler, so no handler needs more


def measure(folder: Path, articles: int, latency: float) -> Measured:
    with MessagesServer(lifelike, latency) as server:
        week = CommandWeek(folder, server, articles, run_budget=1_000)
        day, run = week.ingest().successfully(), week.run().successfully()
    return Measured(week, server.usd, day.seconds + run.seconds, max(day.megabytes, run.megabytes))


def history_of_another_execution(week: CommandWeek) -> list[dict]:
    """moto's history goes with its process, so the same pool is run again in this one, on a scripted model."""
    model = Scripted(None)
    context = Context(week.table, lambda provider: model)
    [first] = context.runs.states.values()
    panel = context.runs.open(first.id).run.panel
    state = freeze_week(context, panel, models_for(panel, "claude"), first.cutoff, {})
    with local_executions(Invocation(Settings(), context)) as executions:
        arn = attempts.start(context, executions, state.id)
        attempts.follow(executions, arn, lambda line: None, pause=1)
        pages = boto3.client("stepfunctions").get_paginator("get_execution_history").paginate(executionArn=arn)
        return [event for page in pages for event in page["events"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=1_200)
    parser.add_argument("--latency", type=float, default=1)
    options = parser.parse_args()
    report = Report(f"{options.articles:,} articles against a tenth as many, {options.latency:g} s a call")

    with tempfile.TemporaryDirectory() as folder:
        small = measure(Path(folder, "small"), options.articles // 10, options.latency)
        large = measure(Path(folder, "large"), options.articles, options.latency)
        for name, run in (("The small week", small), ("The large week", large)):
            report.note(name, f"${run.usd:.2f}, {run.seconds:.0f} s, {run.megabytes:.0f} MB")
        report.at_most("Time grows by", large.seconds / small.seconds, 10)
        report.at_most("Cost grows by", large.usd / small.usd, 10)
        report.at_most("Memory grows by", large.megabytes / small.megabytes, 10)
        report.at_most("Peak MB, all handlers in one process", large.megabytes, 512, WHOLE)
        report.at_most(
            "Largest item, bytes", max(len(i.body.encode()) for i in large.week.table.scan()), 400_000, WHOLE
        )
        events = history_of_another_execution(large.week)
    report.at_most("History events", len(events), 25_000, WHOLE)
    report.at_most("Largest event, bytes", max(len(json.dumps(e, default=str)) for e in events), 256 * 1024, WHOLE)
    report.close()


if __name__ == "__main__":
    main()
