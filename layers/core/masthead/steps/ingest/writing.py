"""Articles and their texts, out of the store and into it."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from masthead.domain.articles.article import Article
from masthead.domain.articles.stories import Stories, originality, sketch
from masthead.domain.ingest.updates import Update
from masthead.steps.context import Context
from masthead.store.ingest.sketches import Sketches


def as_stored(context: Context, article: Article) -> Update:
    return Update(article, context.documents.get(article.document) if article.document else None)


def write(context: Context, updates: Sequence[Update], today: dt.date) -> None:
    """News is given its story, originals first, and a place in the queue for classification."""
    news = []
    for update in updates:
        if update.is_news and update.text:
            news.append((update, update.text))
        else:
            _save(context, update)
    sketches = Sketches(context.table)
    stories = Stories(sketches.recent(today) if news else ())
    for update, text in sorted(news, key=lambda pair: originality(pair[0].article, pair[1])):
        placed = stories.place(sketch(update.article, text))
        sketches.keep(update.article.id, placed, today)
        if update.article.classification is None:  # before the article, or a crash could leave it known and unread
            context.articles.queue(update.article.id)
        _save(context, replace(update, article=update.article.in_story(placed.story)))


def _save(context: Context, update: Update) -> None:
    article = update.article.with_text(context.documents.put(update.text)) if update.text else update.article
    context.articles.save(article, update.aliases)
