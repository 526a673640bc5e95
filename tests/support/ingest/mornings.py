"""A store with a clock that tests can move, ingesting from sites on loopback."""

import datetime as dt
import math

from masthead.adapters.sources.feeds.http import Http
from masthead.adapters.sources.feeds.reader import Reader
from masthead.domain.ingest.feeds import Feed
from masthead.ports.sources import Sources
from masthead.steps.context import Context
from masthead.steps.ingest.ingest import ReadOptions, ingest
from masthead.steps.ingest.subscriptions import subscribe
from masthead.store.ingest.feeds import Feeds
from tests.support.ingest.sites import PRESENT
from tests.support.week import shipped


def _all_private(name):
    """With this resolver the guard refuses every host but the feeds' own, and no real name is looked up."""
    return ["127.0.0.1"]


class Mornings:
    def __init__(self, table):
        self.now = PRESENT
        self.seconds_left = math.inf
        self.fetch_seconds = 10
        self.context = Context(table, model=None, now=lambda: self.now, seconds_left=lambda: self.seconds_left)
        self.feeds = Feeds(table)
        self.accounts = {}
        self.panel = shipped("starter")

    @property
    def web(self):
        return Reader(Http("Masthead under test", self.fetch_seconds, _all_private))

    @property
    def sources(self):
        reader = self.web
        return Sources(reader, reader, self.accounts)

    def subscribe(self, *urls):
        subscribe(self.context, [Feed(url=url) for url in urls])

    def ingest(self, *, feeds=None, pages=True, catch_up=False, as_of=None, **later):
        self.now += dt.timedelta(**later)
        return ingest(self.context, self.sources, self.panel, as_of or self.now, ReadOptions(feeds, pages, catch_up))

    @property
    def articles(self):
        return {article.title: article for article in self.context.articles.seen()}

    def text(self, title="A headline"):
        return self.context.documents.get(self.articles[title].document)

    def classify(self):
        """Empty the queue, and give the titles that were in it."""
        waiting = self.context.articles.pending()
        for article in waiting:
            self.context.articles.dequeue(article.id)
        return sorted(article.title for article in waiting)
