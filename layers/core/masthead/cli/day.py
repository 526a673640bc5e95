"""The day's work, from the command line."""

import datetime as dt
from dataclasses import replace

from masthead.cli.terminal import notice, progress_bars
from masthead.cli.workspace import Workspace
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.steps.ingest.classify import classify
from masthead.wiring.feeds import ingest


def read_feeds(workspace: Workspace, feeds: str | None, present: dt.datetime, pages: bool) -> str:
    with progress_bars() as show:
        report = ingest(
            replace(workspace.context, progress=show), workspace.settings, feeds=feeds, present=present, pages=pages
        )
    for failure in report.failures:
        notice(failure)
    return report.summary


def classify_pending(workspace: Workspace, panel: Panel, models: Models, present: dt.datetime) -> str:
    with progress_bars() as show:
        return classify(replace(workspace.context, progress=show), panel, models, present)
