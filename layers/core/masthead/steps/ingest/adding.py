"""A link, a file or some text that the curator adds is an article like any other, whatever its age."""

import datetime as dt
from dataclasses import dataclass, replace

from masthead.domain.articles.addresses import article_id, as_link, host, site
from masthead.domain.articles.article import Article
from masthead.domain.articles.text import document
from masthead.domain.errors import MastheadError
from masthead.domain.ingest.entries import Entry
from masthead.domain.ingest.updates import Update, as_news, renamed, with_page
from masthead.ports.sources import Unreadable
from masthead.ports.web import Web
from masthead.steps.context import Context
from masthead.steps.curation.marks import checked_note, mark_article
from masthead.steps.ingest.writing import as_stored, write
from masthead.store.ingest.feeds import Feeds

_NAME_LIMIT = 300  # characters


@dataclass(frozen=True)
class Details:
    """What the curator says of an article. It comes before what the page or file says."""

    title: str = ""
    publisher: str = ""
    note: str = ""


def add_link(context: Context, web: Web, url: str, present: dt.datetime, details: Details) -> Article:
    """Store the article at a link and mark it up. If its page gives no text, nothing is stored."""
    update = _at_link(context, web, url, present)
    if update.text is None:
        cure = "Save the article as a file or copy its text, and add that."
        raise MastheadError(f"Cannot add {update.article.url}. {update.article.unclassified} {cure}")
    return _add(context, update, present, details)


def add_entry(context: Context, entry: Entry, present: dt.datetime, details: Details) -> Article:
    """Store a file's, a mail's or some pasted text, and mark it up."""
    update = _known(context, entry.url, present) or _new(entry, present)
    if update.lacks_text:
        text = document(update.article, entry.whole_text or (), partial=False)
        update = replace(update, text=text, is_news=True)
    return _add(context, update, present, details)


def read_link(context: Context, web: Web, url: str, present: dt.datetime) -> Article:
    """Store the article at a link, unmarked. If its page gives no text it has none, and `unclassified` says why."""
    return _stored(context, _at_link(context, web, url, present), present)


def _at_link(context: Context, web: Web, typed: str, present: dt.datetime) -> Update:
    if not (url := as_link(typed)):
        raise MastheadError(f"{typed[:80]!r} is not a link to a page. Give an http or https address.")
    known = _known(context, url, present)
    if known and not known.lacks_text:
        return known
    try:
        page = web.page(url, {host(feed.url) for feed in Feeds(context.table).known()})
    except Unreadable as error:
        return with_page(known or _new(Entry(url, url), present), (), str(error))
    update = known or _new(Entry(page.title or url, url, publisher=page.publisher), present)
    return replace(with_page(update, page.blocks), is_news=update.is_news or update.text is None)


def _known(context: Context, url: str, present: dt.datetime) -> Update | None:
    if (article := context.articles.find(url)) is None:
        return None
    known = as_stored(context, article)
    return as_news(known, present, has_page=False) if article.backlog else known


def _new(entry: Entry, present: dt.datetime) -> Update:
    identity = article_id(entry.url)
    article = Article(
        id=identity,
        story=identity,
        url=entry.url,
        title=entry.title,
        publisher=entry.publisher or site(entry.url),
        author=entry.author,
        published=entry.published and min(entry.published, present),
        first_seen=present,
    )
    return Update(article, None, is_news=True)


def _add(context: Context, update: Update, present: dt.datetime, details: Details) -> Article:
    note = checked_note(details.note)
    title, publisher = (" ".join(name.split())[:_NAME_LIMIT] for name in (details.title, details.publisher))
    article = _stored(context, renamed(update, title, publisher), present)
    return mark_article(context, article.url, "up", note)


def _stored(context: Context, update: Update, present: dt.datetime) -> Article:
    write(context, [update], present.date())
    return context.articles.get(update.article.id) or update.article
