"""Finishing new articles: the page behind each teaser, then its story, then the queue for classification."""

import datetime as dt
from collections.abc import Sequence, Set

from masthead.domain.articles.article import Article
from masthead.domain.articles.stories import Stories, originality, sketch
from masthead.domain.articles.text import document, page_is_better, trails_off
from masthead.ports.web import Page, Unreadable, Web
from masthead.steps.context import Context
from masthead.steps.ingest.fetching import TO_STORE, fetch_each
from masthead.store.ingest.arrivals import Arrival, Arrivals

PAGE_TRIES = 3
BETWEEN_TRIES = dt.timedelta(hours=6)


def fetch_pages(context: Context, web: Web, trusted: Set[str]) -> bool:
    """Get the page behind every teaser that waits for one. Says whether there was time for all."""
    arrivals = Arrivals(context.table)
    teased = [
        (arrival, article)
        for arrival in arrivals.due(context.now())
        if arrival.wants_page and (article := context.articles.get(arrival.article)) and _lacks_text(context, article)
    ]
    fetched = 0
    for (arrival, article), page in fetch_each(
        context, "Reading pages", teased, lambda pair: pair[1].url, lambda pair: web.page(pair[1].url, trusted)
    ):
        fetched += 1
        article = take_page(context, article, page)
        arrivals.put(_after_a_try(arrival, article, page, context.now()))
    return fetched == len(teased)


def take_page(context: Context, article: Article, page: Page | Unreadable) -> Article:
    """The article with its page's text, if that is better than what it has."""
    teaser = context.documents.get(article.document).blocks if article.document else ()
    if isinstance(page, Page) and page_is_better(page.blocks, teaser, article.title):
        text = document(article, page.blocks, partial=trails_off(page.blocks))
        return context.articles.change(article, document=context.documents.put(text), from_page=True, unclassified="")
    if article.document:
        return article
    cause = page if isinstance(page, Unreadable) else "no article was found on it"
    return context.articles.change(article, unclassified=f"Its page gave no text: {cause}.")


def finish_arrivals(context: Context, today: dt.date) -> bool:
    """Finish every arrival that is due. Says whether there was time for all."""
    arrivals = Arrivals(context.table)
    articles = []
    for arrival in arrivals.due(context.now()):
        if (article := context.articles.get(arrival.article)) and article.document:
            articles.append(article)
        else:
            arrivals.finish(arrival.article)
    return place_in_stories(context, articles, today)


def place_in_stories(context: Context, articles: Sequence[Article], today: dt.date) -> bool:
    """Give each article its story and queue it, originals first. Says whether there was time for all."""
    if not articles:
        return True
    arrivals = Arrivals(context.table)
    stories = Stories(arrivals.sketches(today))
    texts = ((article, context.documents.get(article.document)) for article in articles if article.document)
    ranked = sorted((originality(article, text), article, sketch(article, text)) for article, text in texts)
    for placed_so_far, (_, article, own) in enumerate(ranked):
        if placed_so_far and context.seconds_left() < TO_STORE:
            return False
        placed = stories.place(own)
        arrivals.keep_sketch(article.id, placed, today)
        if context.articles.change(article, story=placed.story).classification is None:
            context.articles.queue(article.id)
        arrivals.finish(article.id)
    return True


def _lacks_text(context: Context, article: Article) -> bool:
    return article.document is None or context.documents.get(article.document).partial


def _after_a_try(arrival: Arrival, article: Article, page: Page | Unreadable, now: dt.datetime) -> Arrival:
    """An article with a teaser goes on with that. One with nothing is worth another try, if the fault may pass."""
    tries = arrival.tries + 1
    if isinstance(page, Unreadable) and page.passing and article.document is None and tries < PAGE_TRIES:
        wait = max(BETWEEN_TRIES, dt.timedelta(seconds=page.retry_after or 0))
        return Arrival(article=article.id, wants_page=True, tries=tries, not_before=now + wait)
    return Arrival(article=article.id)
