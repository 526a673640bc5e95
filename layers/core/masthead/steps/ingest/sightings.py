"""Taking one entry of a feed into the store: as a new article, or as more news of a known one."""

from typing import Literal

from masthead.domain.articles.article import NO_TEXT, Article
from masthead.domain.articles.documents import Document
from masthead.domain.articles.text import document, is_teaser
from masthead.domain.ingest.entries import Sighting
from masthead.ports.web import Web
from masthead.steps.context import Context
from masthead.store.ingest.arrivals import Arrival, Arrivals

Outcome = Literal["new", "backlog", "also_here", "known"]


def take_in(context: Context, web: Web, sighting: Sighting) -> Outcome:
    seen = sighting.article
    known = context.articles.get(seen.id)
    if known is None or _was_news_then(known, sighting):
        _store(context, web, sighting, replacing=known is not None)
        return "backlog" if seen.backlog else "new"
    if seen.feeds[0] not in known.feeds:
        _take_fuller_text(context, web, known, sighting)
        context.articles.change(known, feeds=known.feeds + seen.feeds)
        return "also_here"
    if seen.feeds[0] == known.feeds[0] and seen.revision != known.revision:
        _take_edit(context, web, known, sighting)
    return "known"


def _was_news_then(known: Article, sighting: Sighting) -> bool:
    """With --as-of, the present may be a day on which what is now backlog was fresh."""
    seen, published = sighting.article, sighting.entry.published
    fresh_then = not seen.backlog and published is not None and published <= seen.first_seen
    return known.backlog and fresh_then and seen.first_seen < known.first_seen


def _store(context: Context, web: Web, sighting: Sighting, *, replacing: bool) -> None:
    article = sighting.article
    text = _feed_text(web, article, sighting)
    update = {"document": context.documents.put(text)} if text else {"unclassified": NO_TEXT}
    if not article.backlog:  # before the article, or a crash would leave one that is known and never finished
        wants_page = sighting.has_page and (text is None or text.partial)
        Arrivals(context.table).put(Arrival(article=article.id, wants_page=wants_page))
    store = context.articles.replace if replacing else context.articles.add
    store(article.model_copy(update=update))


def _take_fuller_text(context: Context, web: Web, known: Article, sighting: Sighting) -> None:
    """Another feed may carry all of what the first one only teased."""
    if known.document and not context.documents.get(known.document).partial:
        return
    credited = known.model_copy(update={"publisher": sighting.article.publisher})
    text = _feed_text(web, credited, sighting)
    if text and not (text.partial and known.document):
        _set_text(context, known, text)


def _take_edit(context: Context, web: Web, known: Article, sighting: Sighting) -> None:
    edited = known.model_copy(update={"title": sighting.article.title})
    old = context.documents.get(known.document) if known.document else None
    text = _feed_text(web, edited, sighting)
    if old and (text is None or (text.partial and (known.from_page or not old.partial))):
        text = Document(**{**old.model_dump(), "title": edited.title})
    if text:
        _set_text(context, known, text)
    context.articles.change(known, title=edited.title, revision=sighting.article.revision)


def _set_text(context: Context, known: Article, text: Document) -> None:
    if known.document is None and not known.backlog:
        Arrivals(context.table).put(Arrival(article=known.id, wants_page=text.partial))
    reason = known.unclassified if known.document else ""
    context.articles.change(known, document=context.documents.put(text), publisher=text.publisher, unclassified=reason)


def _feed_text(web: Web, article: Article, sighting: Sighting) -> Document | None:
    blocks = web.blocks(sighting.entry.html)
    partial = is_teaser(blocks, summary_only=sighting.entry.summary_only)
    return document(article, blocks, partial=partial) if blocks else None
