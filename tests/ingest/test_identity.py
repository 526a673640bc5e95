"""When two entries are one article."""

import datetime as dt

import pytest

from masthead.domain.articles.addresses import article_id
from tests.support.ingest.sites import PRESENT, YESTERDAY, item, prose, rss

LINK = "https://ledger.example/this-week"


def week(number, title=None):
    date = YESTERDAY + dt.timedelta(weeks=number)
    return item(LINK, title or f"Week {number}", date=date, guid=str(number), content=prose(number))


@pytest.mark.parametrize("title", [None, "This week"])
@pytest.mark.parametrize("kept", [1, 2, 9], ids=["replaced", "two kept", "all kept"])
def test_a_reused_link_with_new_content_is_a_new_article(site, day, title, kept):
    day.subscribe(f"{site.url}/feed")
    for number in range(4):
        site.serve("/feed", rss(*[week(earlier, title) for earlier in range(number, -1, -1)][:kept]))
        assert (day.ingest().new, day.ingest(days=1).new) == (1, 0)
        day.now += dt.timedelta(days=6)
    articles = list(day.context.articles.seen())
    assert [article.published for article in articles] == [YESTERDAY + dt.timedelta(weeks=n) for n in range(4)]
    assert len({article.document for article in articles}) == 4
    assert articles[0].id == article_id(LINK)


def test_a_reused_link_leads_to_its_latest_article(site, day):
    for number in range(3):
        day.ingest(feeds=site.serve("/feed", rss(week(number))), weeks=min(number, 1))
    assert day.context.articles.find(LINK).title == "Week 2"


def test_a_correction_with_a_new_date_is_the_same_article(site, day):
    feed = site.serve("/feed", rss(item(LINK, content=prose(1))))
    day.ingest(feeds=feed)
    site.serve("/feed", rss(item(LINK, date=PRESENT, content=prose(1) + prose("update", 2))))
    assert (day.ingest(feeds=feed, days=1).new, len(day.text().blocks)) == (0, 10)


@pytest.mark.parametrize("link", ["https://search.example/click?tid={}&url=a", "https://search.example/go/{}"])
def test_a_changed_click_token_is_no_new_article(site, day, link):
    for token in ("A1", "B2", "C3"):
        feed = site.serve("/feed", rss(item(link.format(token), summary=prose(1, 1))))
        day.ingest(feeds=feed, pages=False, hours=6)
    assert [article.url for article in day.context.articles.seen()] == [link.format("A1")]


def test_one_headline_and_date_over_different_texts_is_two_articles(site, day):
    for number in range(2):
        day.ingest(feeds=site.serve("/feed", rss(item(f"{LINK}?id={number}", content=prose(number)))))
    assert len(list(day.context.articles.seen())) == 2
