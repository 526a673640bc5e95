"""Feeds: the list, how each is doing, and changes to it."""

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from masthead.adapters.sources.feeds.lists import as_opml
from masthead.desk.answers import field, go
from masthead.desk.desk import this_desk
from masthead.domain.articles.addresses import is_web
from masthead.domain.history.contributions import of_feeds
from masthead.steps.history.recall import issues_before, summaries
from masthead.steps.ingest.subscriptions import add_feed, import_feeds, remove_feed, subscribed
from masthead.wiring.sources import STARTER, sources

pages = Blueprint("feeds", __name__)


@pages.get("/feeds")
def feeds() -> str:
    desk = this_desk()
    listed = sorted(subscribed(desk.context), key=lambda feed: (not feed.failures, feed.name.casefold()))
    issues = summaries(desk.context, issues_before(desk.context, desk.panel.id))
    given = {row.feed: row for row in of_feeds(issues, {feed.address: feed.title for feed in listed})}
    return render_template("feeds.html", feeds=listed, given=given, issues=len(issues))


@pages.get("/feeds.opml")
def export() -> Response:
    opml = as_opml(subscribed(this_desk().context))
    return Response(opml, mimetype="text/x-opml", headers={"Content-Disposition": "attachment"})


@pages.post("/feeds/add")
def add() -> Response:
    desk = this_desk()
    return _done(add_feed(desk.context, sources(desk.settings), field("address").strip(), files=desk.host.has_files))


@pages.post("/feeds/import")
def import_() -> Response:
    desk = this_desk()
    imported = import_feeds(desk.context, sources(desk.settings).web, _listing(), files=desk.host.has_files)
    return _done(" ".join((imported.summary, *imported.left_out[:3])))


@pages.post("/feeds/<key>/remove")
def remove(key: str) -> Response:
    desk = this_desk()
    feed = next((feed for feed in subscribed(desk.context) if feed.key == key), None) or abort(404, "It is gone.")
    return _done(f"Removed {remove_feed(desk.context, sources(desk.settings).web, feed.url).name}. Its articles stay.")


def _listing() -> str | bytes:
    if "starter" in request.form:
        return str(STARTER)
    if "file" in request.files:
        return request.files["file"].stream.read()
    if not (is_web(address := field("list").strip()) or this_desk().host.has_files):
        abort(400, "Give the list's web address, or choose its file.")
    return address


def _done(notice: str) -> Response:
    return go(url_for(".feeds"), notice)
