"""The sample holds what its README says, and the shipped newsletter panels can tell its articles apart."""

from urllib.parse import urlsplit

import feedparser
import pytest

from masthead.adapters.documents.html_text import blocks_from_html
from masthead.adapters.models.extractive.classifying import description
from masthead.adapters.models.extractive.judging import judgment
from masthead.adapters.panel.files import read_panel
from masthead.domain.articles.documents import Document
from masthead.project import PERSONAS, SAMPLE


@pytest.fixture(scope="module")
def articles():
    feeds = [feedparser.parse(path.read_bytes()) for path in sorted(SAMPLE.glob("*.xml"))]
    return [
        Document(title=e.title, publisher=feed.feed.title, url=e.link, blocks=blocks_from_html(e.content[0].value))
        for feed in feeds
        for e in feed.entries
    ]


def test_every_article_is_marked_as_fiction_and_links_nowhere(articles):
    assert len(articles) == 24
    assert all(article.publisher.endswith("(fiction)") for article in articles)
    assert all(urlsplit(article.url).hostname.endswith(".example") for article in articles)


@pytest.mark.parametrize("name", ["newsletter", "starter"])
def test_only_the_two_strays_are_off_topic_and_nobody_backs_the_hype(articles, name):
    panel = read_panel(PERSONAS / name)
    strays = {a.title for a in articles if description(a, panel).relevance < panel.rules.relevance}
    assert strays == {"A loaf for people who forget their starter", "A winter morning with the estuary waders"}

    hype = next(article for article in articles if "revolution" in article.title)
    verdicts = {member.id: judgment(hype, member, panel, marked_up=False) for member in panel.judges}
    assert {verdict.act for verdict in verdicts.values()} == {"SKIP"}
    assert verdicts["contrarian"].skip_kind == "objection"
