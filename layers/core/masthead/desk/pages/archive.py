"""Archive: search, the issues so far, and one article with the reason that it was in or out."""

import datetime as dt

from flask import Blueprint, render_template, request

from masthead.desk.desk import this_desk
from masthead.desk.pages.marks import card, stored
from masthead.domain.articles.article import Article
from masthead.domain.articles.documents import Document
from masthead.steps.articles.search import search_articles, search_issues
from masthead.steps.desk.issues import issues_before
from masthead.steps.record.why import why

pages = Blueprint("archive", __name__)
ISSUES_A_PAGE = 10
RESULTS = 30


@pages.get("/archive")
def archive() -> str:
    context, words = this_desk().context, request.args.get("q", "").strip()
    if not any(character.isalnum() for character in words):
        before = request.args.get("before", dt.date.max, type=dt.date.fromisoformat)
        issues = issues_before(context, before, ISSUES_A_PAGE + 1)
        return render_template("archive.html", words="", issues=issues[:ISSUES_A_PAGE], more=issues[ISSUES_A_PAGE:])
    cards = [card(found.article, summary=found.passage) for found in search_articles(context, words, RESULTS)]
    return render_template("search.html", words=words, cards=cards, most=RESULTS, issues=search_issues(context, words))


@pages.get("/articles/<article_id>")
def article(article_id: str) -> str:
    desk, found = this_desk(), stored(article_id)
    explanation = why(desk.context, found, lambda: desk.panel)
    return render_template("article.html", card=card(found), document=_document(found), why=explanation)


@pages.get("/articles/<article_id>/text")
def text(article_id: str) -> str:
    found = stored(article_id)
    return render_template("parts/text.html", article=found, document=_document(found))


def _document(found: Article) -> Document | None:
    return this_desk().context.documents.get(found.document) if found.document else None
