"""An article's card, and the marks, notes and pairs that are made on it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from flask import Blueprint, abort, render_template
from pydantic import TypeAdapter, ValidationError
from werkzeug import Response

from masthead.desk.answers import field, stay
from masthead.desk.desk import this_desk
from masthead.domain.articles.article import Article
from masthead.domain.articles.marks import Mark
from masthead.steps.curation.marks import mark_article, pair_articles, partners_of, replace_mark

pages = Blueprint("marks", __name__)
_MARKS = TypeAdapter(dict[str, Mark])


@dataclass(frozen=True)
class Card:
    article: Article
    mark: Mark
    partners: list[Article]
    summary: str


def card(article: Article, mark: Mark | None = None, summary: str = "") -> Card:
    context = this_desk().context
    mark = mark or context.marks.on(article.id)
    summary = summary or (article.classification.summary if article.classification else "")
    return Card(article, mark, partners_of(context, article.id, mark), summary)


def stored(article_id: str) -> Article:
    return this_desk().context.articles.get(article_id[:64]) or abort(404, "There is no such article.")


@pages.post("/articles/<article_id>/<any(up, down):vote>")
def vote(article_id: str, vote: str) -> Response:
    """The same vote again takes it back."""
    context, article = this_desk().context, stored(article_id)
    before = context.marks.on(article.id)
    if before.vote == vote:
        replace_mark(context, article, Mark(note=before.note))
    else:
        mark_article(context, article.url, "up" if vote == "up" else "down")
    return _changed({article.id: before}, "Unmarked" if before.vote == vote else f"Marked {vote}")


@pages.post("/articles/<article_id>/note")
def note(article_id: str) -> Response:
    context, article = this_desk().context, stored(article_id)
    before = context.marks.on(article.id)
    replace_mark(context, article, Mark(vote=before.vote, note=field("note"), pairs=before.pairs))
    return _changed({article.id: before}, "Note saved" if field("note").strip() else "Note removed")


@pages.post("/articles/<article_id>/pair")
def pair(article_id: str) -> Response:
    context, articles = this_desk().context, (stored(field("partner")), stored(article_id))
    before = {article.id: context.marks.on(article.id) for article in articles}
    pair_articles(context, articles[0].url, articles[1].url)
    return _changed(before, "Paired, to run as one piece")


@pages.post("/articles/<article_id>/unpair")
def unpair(article_id: str) -> Response:
    context, articles = this_desk().context, (stored(field("partner")), stored(article_id))
    before = {article.id: context.marks.on(article.id) for article in articles}
    for article in articles:
        mark = before[article.id]
        others = tuple(other for other in mark.pairs if other not in before)
        replace_mark(context, article, Mark(vote=mark.vote, note=mark.note, pairs=others))
    return _changed(before, "No longer paired")


@pages.post("/undo")
def undo() -> Response:
    try:
        earlier = _MARKS.validate_json(field("undo"))
    except ValidationError:
        abort(400, "That cannot be undone.")
    for article_id, mark in earlier.items():
        replace_mark(this_desk().context, stored(article_id), mark)
    return stay(_mark_parts(earlier), "Undone")


def _changed(before: Mapping[str, Mark], notice: str) -> Response:
    return stay(_mark_parts(before), notice, undo=_MARKS.dump_json(dict(before)).decode())


def _mark_parts(marks: Mapping[str, Mark]) -> Iterable[str]:
    """A change to one article's mark can end or restore its partners' pairs, so theirs are drawn again too."""
    partners = (other for mark in marks.values() for other in mark.pairs)
    for article_id in dict.fromkeys((*marks, *partners)):
        yield render_template("parts/mark.html", card=card(stored(article_id)))
