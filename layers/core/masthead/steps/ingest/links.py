"""A link that the curator pastes is an article like any other, whatever its age."""

import datetime as dt

from masthead.domain.articles.addresses import article_id, cleaned, host, is_web, site
from masthead.domain.articles.article import Article
from masthead.domain.errors import MastheadError
from masthead.ports.web import Page, Unreadable, Web
from masthead.steps.context import Context
from masthead.steps.ingest.arrivals import place_in_stories, take_page
from masthead.store.ingest.feeds import Feeds


def ingest_link(context: Context, web: Web, url: str, present: dt.datetime) -> Article:
    """The article at a link. If its page gives no text it has no document, and `unclassified` says why."""
    url = cleaned(url)
    if not is_web(url):
        raise MastheadError(f"{url[:80]!r} is not a link to a page. Give an http or https address.")
    known = context.articles.find(url)
    if known and known.document and not known.backlog:
        return known
    has_whole_text = bool(known and known.document and not context.documents.get(known.document).partial)
    page = Unreadable("it was not needed") if has_whole_text else _page(context, web, url)
    article = known or _new(url, page, present)
    if known is None or known.backlog:
        article = article.model_copy(update={"backlog": False, "first_seen": present})
        context.articles.replace(article)
    place_in_stories(context, [take_page(context, article, page)], present.date())
    return context.articles.get(article.id) or article


def _page(context: Context, web: Web, url: str) -> Page | Unreadable:
    try:
        return web.page(url, {host(feed.url) for feed in Feeds(context.table).known()})
    except Unreadable as error:
        return error


def _new(url: str, page: Page | Unreadable, present: dt.datetime) -> Article:
    title, publisher = (page.title, page.publisher) if isinstance(page, Page) else ("", "")
    identity = article_id(url)
    return Article(
        id=identity, story=identity, url=url, title=title or url, publisher=publisher or site(url), first_seen=present
    )
