"""The stored articles, each with the curator's mark."""

import datetime as dt
from typing import NamedTuple

from masthead.domain.articles.article import Article
from masthead.domain.articles.marks import Mark
from masthead.domain.articles.merit import merit
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.pool import carries, earlier_issues, window_start
from masthead.steps.context import Context


class Listed(NamedTuple):
    article: Article
    mark: Mark

    @property
    def unmarked(self) -> bool:
        return self.mark.at is None


def list_articles(
    context: Context, *, since: dt.datetime | None = None, unmarked: bool = False, backlog: bool = False
) -> list[Listed]:
    """Oldest first. `since` goes by when an article was first seen, and `backlog` lets backlog in."""
    marks = context.marks.all()
    after = since - dt.timedelta.resolution if since else None
    rows = (Listed(article, marks.get(article.id, Mark())) for article in context.articles.seen(after))
    return [row for row in rows if (backlog or not row.article.backlog) and (row.unmarked or not unmarked)]


def this_week(context: Context, panel: Panel, present: dt.datetime) -> list[Listed]:
    """What has come in since the last issue, and what a mark carries over, best first.

    A story is listed once, unless the curator has marked more than one of its copies.
    """
    marks = context.marks.all()
    issues = earlier_issues(context.runs.states.values(), panel.id, present.date())
    printed = {story for issue in issues for story in issue.stories}
    articles = {a.id: a for a in context.articles.seen(window_start(issues, present, panel.rules)) if not a.backlog}
    carried = (article for article, mark in marks.items() if article not in articles and carries(mark, issues))
    articles |= {article.id: article for article in map(context.articles.get, carried) if article}

    shown = {articles[marked].story for marked in marks if marked in articles}
    rows = []
    for article in sorted(articles.values(), key=merit):
        if article.story not in printed and (article.id in marks or article.story not in shown):
            rows.append(Listed(article, marks.get(article.id, Mark())))
            shown.add(article.story)
    return rows
