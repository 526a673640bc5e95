"""The curator's marks, made by address."""

from typing import Literal

from masthead.domain.articles.article import Article
from masthead.domain.curation.marks import NOTE_LIMIT, Signal
from masthead.domain.errors import MastheadError
from masthead.steps.context import Context


def known_article(context: Context, url: str) -> Article:
    if (article := context.articles.find(url)) is None:
        raise MastheadError(
            f"No stored article has the address {url}. `masthead articles` lists them; the sample's need --sample."
        )
    return article


def mark_article(context: Context, url: str, vote: Literal["up", "down", "clear"], note: str = "") -> Article:
    if len(note := note.strip()) > NOTE_LIMIT:
        raise MastheadError(f"The note has {len(note):,} characters, and the limit is {NOTE_LIMIT:,}. Shorten it.")
    article, now = known_article(context, url), context.now()
    # Clearing has an origin of its own, so that a later vote does not bring back the notes that it wiped.
    origin = "command:clear" if vote == "clear" else "command:vote"
    context.marks.record(Signal(article=article.id, origin=origin, at=now, vote=vote))
    if note:
        context.marks.record(Signal(article=article.id, origin="command:note", at=now, note=note))
    if article.classification is None and article.document and (vote == "up" or note):
        context.articles.queue(article.id)  # backlog that the curator wants is backlog no longer
    return article
