"""The curator's marks, made by address."""

from typing import Literal

from masthead.domain.articles.article import Article
from masthead.domain.curation.marks import NOTE_LIMIT, Signal
from masthead.domain.curation.pairs import MOST_IN_A_PIECE
from masthead.domain.errors import MastheadError
from masthead.steps.context import Context


def known_article(context: Context, url: str) -> Article:
    if (article := context.articles.find(url)) is None:
        raise MastheadError(
            f"No stored article has the address {url}. `masthead articles` lists them; the sample's need --sample."
        )
    return article


def mark_article(context: Context, url: str, vote: Literal["up", "down", "clear"], note: str = "") -> Article:
    note, article, now = _within_limit(note), known_article(context, url), context.now()
    # Clearing has an origin of its own, so that a later vote does not bring back the notes that it wiped.
    origin = "command:clear" if vote == "clear" else "command:vote"
    context.marks.record(Signal(article=article.id, origin=origin, at=now, vote=vote))
    if note:
        context.marks.record(Signal(article=article.id, origin="command:note", at=now, note=note))
    if vote == "up" or note:
        _want(context, article)
    return article


def pair_articles(context: Context, first_url: str, second_url: str, note: str = "") -> tuple[Article, Article]:
    """Mark both up, to run as one piece."""
    note, first, second = _within_limit(note), known_article(context, first_url), known_article(context, second_url)
    if first.story == second.story:
        raise MastheadError("Those two are the same story. Give two different ones.")
    if textless := next((article for article in (first, second) if article.document is None), None):
        raise MastheadError(f"{textless.url} has no text, so nothing in it could be cited. Choose another.")
    if len(_group_of(context, first.id, second.id)) > MOST_IN_A_PIECE:
        raise MastheadError(
            f"With their other partners, that is more than the {MOST_IN_A_PIECE} stories that a piece can have. "
            "End a pair with `masthead mark URL clear`."
        )
    now = context.now()
    for article, partner in ((first, second), (second, first)):
        origin = f"command:pair:{partner.id}"
        context.marks.record(
            Signal(article=article.id, origin=origin, at=now, vote="up", note=note, partner=partner.id)
        )
        _want(context, article)
    return first, second


def _group_of(context: Context, *articles: str) -> list[str]:
    group = list(articles)
    for article in group:  # which grows as partners are found
        named = (other for other in context.marks.on(article).pairs if other not in group)
        group += [other for other in named if article in context.marks.on(other).pairs]
    return group


def _within_limit(note: str) -> str:
    if len(note := note.strip()) > NOTE_LIMIT:
        raise MastheadError(f"The note has {len(note):,} characters, and the limit is {NOTE_LIMIT:,}. Shorten it.")
    return note


def _want(context: Context, article: Article) -> None:
    """Backlog that the curator wants is backlog no longer."""
    if article.classification is None and article.document:
        context.articles.queue(article.id)
