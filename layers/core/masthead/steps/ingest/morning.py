"""The morning's work, the same from a command, a schedule or the desk: read the sources, then classify what is new."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, replace

from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.ports.sources import Sources
from masthead.steps.context import Context
from masthead.steps.ingest.classify import classify
from masthead.steps.ingest.ingest import ReadOptions, Report, ingest
from masthead.steps.llm.asking import WRAP_UP, Pending
from masthead.store.backup.transfer import refuse_half_imported

TO_CLASSIFY = 120  # seconds of a Lambda's time in which calls may start; the longest that one may take is kept as well


@dataclass(frozen=True)
class Morning:
    report: Report
    classified: str  # a line
    done: bool  # False when time ran short

    @property
    def summary(self) -> str:
        return f"{self.report.summary} {self.classified}"


def morning(
    context: Context,
    sources: Sources,
    panel: Panel,
    models: Models,
    present: dt.datetime,
    options: ReadOptions,
    on_read: Callable[[Report], None] = lambda report: None,
) -> Morning:
    """`on_read` hears of the reading even if classification then fails."""
    refuse_half_imported(context.table)
    reading = keeping(context, TO_CLASSIFY + context.limits.call_seconds + WRAP_UP)
    report = ingest(reading, sources, panel, present, options)
    on_read(report)
    try:
        return Morning(report, classify(context, panel, models, present), report.done)
    except Pending:
        return Morning(report, "Time ran short while classifying.", done=False)


def keeping(context: Context, seconds: float) -> Context:
    """The context for work that must leave some of a Lambda's time to what follows it."""
    return replace(context, seconds_left=lambda: context.seconds_left() - seconds)
