"""The articles of one ingest on their way into the store. Each is written once, when all is known of it."""

import datetime as dt
from collections.abc import Set
from dataclasses import replace

from masthead.domain.articles.article import Article
from masthead.domain.articles.marks import NOTE_LIMIT, Signal
from masthead.domain.ingest.entries import Candidate
from masthead.domain.ingest.updates import Update, adds_nothing, as_news, decide, with_page
from masthead.ports.sources import Unreadable
from masthead.ports.web import Web
from masthead.steps.context import Context
from masthead.steps.ingest.fetching import fetch_each
from masthead.steps.ingest.writing import as_stored, write
from masthead.store.ingest.retries import PageRetries, PageRetry

PAGE_TRIES = 3
BETWEEN_TRIES = dt.timedelta(hours=6)


class Batch:
    """News is held until `write`, since it needs its page and its story. Backlog and edits are written at once."""

    def __init__(self, context: Context, web: Web, present: dt.datetime) -> None:
        self._context = context
        self._web = web
        self._present = present
        self._retries = PageRetries(context.table)
        self._news: dict[str, Update] = {}
        self._aliases: dict[str, str] = {}  # of the news
        self._retried: dict[str, PageRetry] = {}
        self.new = 0
        self.backlog = 0

    def take(self, candidate: Candidate) -> bool:
        """Take in one entry. Says whether its feed had not carried the article before."""
        link, (feed,) = candidate.article.id, candidate.article.feeds
        known = self._unchanged(candidate)
        is_new_to_feed = False
        if known is None:
            entry = candidate.entry
            by_link, by_alias = self._aliased(link) or self._article(link), self._aliased(candidate.alias)
            blocks = self._web.blocks(entry.html) if entry.whole_text is None else entry.whole_text
            update = decide(candidate, blocks, by_link=self._as_it_is(by_link), by_alias=self._as_it_is(by_alias))
            known = update.article
            before = next((article for article in (by_link, by_alias) if article and article.id == known.id), None)
            self._count(before, known)
            self._keep(update)
            is_new_to_feed = before is None or feed not in before.feeds
        if saved := candidate.entry.saved:
            note = candidate.entry.note[:NOTE_LIMIT]
            self._context.marks.record(Signal(article=known.id, origin=feed, at=saved, vote="up", note=note))
        return is_new_to_feed

    def revive(self, backlog: Article) -> None:
        """Treat stored backlog as if it were first seen now."""
        if backlog.id not in self._news and (known := self._as_it_is(backlog)):
            linked = self._context.articles.find(backlog.url)
            has_page = "#" not in backlog.url and linked is not None and linked.id == backlog.id
            self._keep(as_news(known, self._present, has_page=has_page))
            self.new += 1

    def fetch_pages(self, trusted: Set[str]) -> bool:
        """Get the page behind each teaser, and those left from earlier. Says whether there was time for all."""
        for retry in self._retries.due(self._context.now()):
            self._retried[retry.article] = retry
            if known := self._as_it_is(self._article(retry.article)):
                self._keep(replace(known, is_news=True, wants_page=retry.wants_page))
        waiting = {key: news for key, news in self._news.items() if news.wants_page and news.lacks_text}
        pages = fetch_each(
            self._context,
            "Reading pages",
            list(waiting.values()),
            lambda news: news.article.url,
            lambda news: self._web.page(news.article.url, trusted),
        )
        for news, page in pages:
            del waiting[news.article.id]
            if isinstance(page, Unreadable):
                self._keep(with_page(news, (), str(page)))
                if page.passing and news.text is None:
                    self._try_later(news.article.id, page.retry_after or 0)
            else:
                self._keep(with_page(news, page.blocks))
        for article_id in waiting:
            self._retries.put(self._retried.pop(article_id, PageRetry(article=article_id)))
        return not waiting

    def write(self) -> None:
        write(self._context, list(self._news.values()), self._present.date())
        for article_id in self._retried:
            self._retries.remove(article_id)

    def _unchanged(self, candidate: Candidate) -> Article | None:
        if (linked := self._article(candidate.article.id)) and adds_nothing(candidate, linked):
            return linked
        aliased = self._aliased(candidate.alias)
        return aliased if aliased and adds_nothing(candidate, aliased) else None

    def _article(self, article_id: str) -> Article | None:
        return self._news[article_id].article if article_id in self._news else self._context.articles.get(article_id)

    def _aliased(self, alias: str) -> Article | None:
        article_id = alias and (self._aliases.get(alias) or self._context.articles.aliased(alias))
        return self._article(article_id) if article_id else None

    def _as_it_is(self, article: Article | None) -> Update | None:
        if article is None:
            return None
        return self._news.get(article.id) or as_stored(self._context, article)

    def _count(self, before: Article | None, after: Article) -> None:
        if not after.backlog and (before is None or before.backlog):
            self.new += 1
        elif before is None:
            self.backlog += 1

    def _keep(self, update: Update) -> None:
        if update.is_news:
            self._news[update.article.id] = update
            self._aliases |= dict.fromkeys(update.aliases, update.article.id)
        else:
            write(self._context, [update], self._present.date())

    def _try_later(self, article_id: str, seconds: float) -> None:
        tries = 1 + (self._retried[article_id].tries if article_id in self._retried else 0)
        if tries < PAGE_TRIES:
            not_before = self._context.now() + max(BETWEEN_TRIES, dt.timedelta(seconds=seconds))
            self._retries.put(PageRetry(article=article_id, tries=tries, not_before=not_before))
            self._retried.pop(article_id, None)
