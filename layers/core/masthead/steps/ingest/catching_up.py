"""The days that nobody read the feeds. What came out then was over a week old when first seen, and so is backlog."""

import datetime as dt

from masthead.domain.articles.article import Article
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.pool import earlier_issues, window_start
from masthead.domain.runs.run import RunState
from masthead.domain.values import counted
from masthead.steps.context import Context

THIN_WEEK = 10  # articles


def catch_up_start(context: Context, panel: Panel, present: dt.datetime) -> dt.datetime:
    """Where the last issue left off, unless that is further back than any issue looks."""
    furthest = present - dt.timedelta(days=panel.rules.look_back_days)
    return max([furthest, *(issue.cutoff for issue in _issues(context, panel, present))])


def backlog_published(context: Context, after: dt.datetime, until: dt.datetime) -> list[Article]:
    backlog = (article for article in context.articles.seen(after) if article.backlog)
    return [article for article in backlog if article.published and after < article.published <= until]


def missed_notice(context: Context, panel: Panel, present: dt.datetime) -> str:
    """What catching up would bring, or nothing. Before a first issue, a feed's history matters only in a thin week."""
    start = catch_up_start(context, panel, present)
    if not (missed := backlog_published(context, start, present)):
        return ""
    if not _issues(context, panel, present):
        week = context.articles.seen(window_start((), present, panel.rules), present)
        if sum(not article.backlog for article in week) >= THIN_WEEK:
            return ""
    since = start.astimezone(present.tzinfo)
    return f"The pool leaves out {counted(len(missed), 'article')} published since {since:%Y-%m-%d} but seen late."


def catch_up_advice(context: Context, panel: Panel, present: dt.datetime) -> str:
    missed = missed_notice(context, panel, present)
    return missed and f"{missed} To bring in the missed days: masthead ingest --catch-up"


def _issues(context: Context, panel: Panel, present: dt.datetime) -> list[RunState]:
    return earlier_issues(context.runs.states.values(), panel.id, present.date())
