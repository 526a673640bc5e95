"""Today: the week's articles, to read and mark."""

import datetime as dt
from collections import defaultdict

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from masthead.desk import jobs
from masthead.desk.answers import go
from masthead.desk.desk import this_desk
from masthead.desk.pages.marks import Card, card
from masthead.domain.desk.jobs import Task
from masthead.steps.articles.listing import Listed, this_week
from masthead.steps.ingest.catching_up import missed_notice
from masthead.steps.ingest.subscriptions import subscribed

pages = Blueprint("today", __name__)


@pages.get("/")
def today() -> str:
    desk = this_desk()
    piles: dict[str, list[Listed]] = {"new": [], "marked": [], "off-topic": []}
    for row in this_week(desk.context, desk.panel, desk.present):
        piles[_pile(row, desk.panel.rules.relevance)].append(row)
    shown = request.args["show"] if request.args.get("show") in piles else "new"
    days: dict[dt.date, list[Card]] = defaultdict(list)
    for article, mark in piles[shown]:
        days[desk.local(article.first_seen).date()].append(card(article, mark))
    return render_template(
        "today.html",
        counts={name: len(rows) for name, rows in piles.items()},
        shown=shown,
        days=sorted(days.items(), reverse=True),
        has_feeds=bool(desk.reading.feeds or subscribed(desk.context)),
        missed=missed_notice(desk.context, desk.panel, desk.present),
    )


@pages.post("/fetch")
def fetch() -> Response:
    jobs.start(Task(kind="fetch", catch_up="catch_up" in request.form))
    return go(url_for(".today"))


def _pile(row: Listed, relevant_from: int) -> str:
    if not row.unmarked:
        return "marked"
    found = row.article.classification
    return "off-topic" if found and found.relevance < relevant_from else "new"
