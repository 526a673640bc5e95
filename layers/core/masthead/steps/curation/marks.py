"""The curator's marks, made by address."""

import datetime as dt
from collections.abc import Sequence
from typing import Literal

from masthead.domain.articles.article import Article
from masthead.domain.articles.marks import NOTE_LIMIT, Mark, Signal
from masthead.domain.errors import MastheadError
from masthead.domain.runs.pairs import MOST_IN_A_PIECE
from masthead.steps.context import Context

Vote = Literal["up", "down", "clear"]


def known_article(context: Context, url: str) -> Article:
    if (article := context.articles.find(url)) is None:
        raise MastheadError(
            f"No stored article has the address {url}. `masthead articles` lists them; the sample's need --sample."
        )
    return article


def mark_article(context: Context, url: str, vote: Vote | None, note: str = "") -> Article:
    return mark_articles(context, [url], vote, note)[0]


def mark_articles(context: Context, urls: Sequence[str], vote: Vote | None, note: str = "") -> list[Article]:
    """If an address is unknown, none is marked. A note with no vote leaves the vote as it is."""
    note, articles, now = checked_note(note), [known_article(context, url) for url in urls], context.now()
    if not (vote or note):
        raise MastheadError("There is nothing to mark. Give up, down or clear, or a note.")
    for article in articles:
        if vote:
            # Clearing has an origin of its own, so that a later vote does not bring back the notes that it wiped.
            origin = "command:clear" if vote == "clear" else "command:vote"
            context.marks.record(Signal(article=article.id, origin=origin, at=now, vote=vote))
        if note:
            context.marks.record(Signal(article=article.id, origin="command:note", at=now, note=note))
        if vote == "up" or note:
            _want(context, article)
    return articles


def replace_mark(context: Context, article: Article, mark: Mark) -> None:
    """Make this the article's whole mark, whatever was said of it before and wherever. It is also how to undo."""
    note, now = checked_note(mark.note), context.now()
    cleared_at = now - dt.timedelta.resolution
    if note:  # before the clearing, so that a crash between the two loses no words
        context.marks.record(Signal(article=article.id, origin="command:note", at=now, note=note))
    context.marks.record(Signal(article=article.id, origin="command:clear", at=cleared_at, vote="clear"))
    if mark.vote:
        context.marks.record(Signal(article=article.id, origin="command:vote", at=now, vote=mark.vote))
    for partner in mark.pairs:
        context.marks.record(Signal(article=article.id, origin=f"command:pair:{partner}", at=now, partner=partner))
    if mark.up or note:
        _want(context, article)


def partners_of(context: Context, article_id: str, mark: Mark) -> list[Article]:
    """The articles that it is paired with now. A pair holds while both are marked up and name each other."""
    named = {other: context.marks.on(other) for other in mark.pairs if mark.up}
    mutual = (other for other, theirs in named.items() if theirs.up and article_id in theirs.pairs)
    return [article for article in map(context.articles.get, mutual) if article]


def pair_articles(context: Context, first_url: str, second_url: str, note: str = "") -> tuple[Article, Article]:
    """Mark both up, to run as one piece."""
    note, first, second = checked_note(note), known_article(context, first_url), known_article(context, second_url)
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


def checked_note(note: str) -> str:
    if len(note := note.strip()) > NOTE_LIMIT:
        raise MastheadError(f"The note has {len(note):,} characters, and the limit is {NOTE_LIMIT:,}. Shorten it.")
    return note


def _want(context: Context, article: Article) -> None:
    """Backlog that the curator wants is backlog no longer."""
    if article.classification is None and article.document:
        context.articles.queue(article.id)
