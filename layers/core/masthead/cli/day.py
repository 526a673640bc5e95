"""The day's work, from the command line."""

import datetime as dt
from dataclasses import replace

from masthead.cli.terminal import notice, progress_bars
from masthead.cli.workplace import Workplace
from masthead.domain.models import Cast
from masthead.domain.panel import Panel
from masthead.steps.classify import classify
from masthead.wiring.feeds import ingest


def read_feeds(place: Workplace, feeds: str | None, present: dt.datetime, pages: bool) -> str:
    with progress_bars() as show:
        report = ingest(replace(place.room, progress=show), place.settings, feeds=feeds, present=present, pages=pages)
    for failure in report.failures:
        notice(failure)
    return report.summary


def classify_pending(place: Workplace, panel: Panel, cast: Cast, present: dt.datetime) -> str:
    with progress_bars() as show:
        return classify(replace(place.room, progress=show), panel, cast, present)
