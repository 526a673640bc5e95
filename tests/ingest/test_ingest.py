"""What an ingest makes of the entries that feeds carry."""

import datetime as dt

import pytest

from masthead.domain.errors import MastheadError
from masthead.domain.ingest.feeds import Feed, publishers_by_site
from masthead.steps.ingest.adding import read_link
from masthead.steps.ingest.subscriptions import subscribe
from masthead.store.ingest.sketches import Sketches
from tests.support.ingest.sites import PRESENT, YESTERDAY, item, page, prose, rss

POST = "https://ledger.example/post"
LAST_MONTH = PRESENT - dt.timedelta(days=30)


def test_an_edited_headline_with_a_new_guid_is_the_same_article(site, day):
    day.subscribe(site.serve("/feed", rss(item(POST, "Before", guid="1", content=prose(1)))))
    day.ingest()
    day.classify()
    site.serve("/feed", rss(item(POST, "After", guid="2", content=prose(1) + "A correction.")))
    assert day.ingest(days=1).new == 0
    assert list(day.articles) == ["After"]
    assert (day.text("After").title, day.text("After").sentences[-1]) == ("After", "A correction.")
    assert day.articles["After"].first_seen == PRESENT
    assert day.classify() == []


@pytest.mark.parametrize(
    ("link", "guid"),
    [(POST + "/{}", "same"), (POST + "/{}", ""), (POST + "#v{}", ""), ("", "{}"), ("", ""), (POST, "{}")],
)
def test_entries_are_told_apart_and_a_second_ingest_adds_nothing(site, day, link, guid):
    entries = [item(link.format(n), f"Post {n}", guid=guid.format(n), content=prose(n)) for n in range(3)]
    day.subscribe(site.serve("/feed", rss(*entries)))
    assert (day.ingest().new, day.ingest(days=1).new) == (3, 0)


def test_an_article_in_several_feeds_is_stored_once_with_the_fullest_text(site, day):
    feeds = (
        site.serve("/a", rss(item(f"{POST}?utm_source=a", summary="A teaser…"), title="Digest")),
        site.serve("/b", rss(item("http://www.ledger.example/post/", content=prose(1)))),
    )
    day.subscribe(*feeds)
    day.ingest()
    (article,) = day.articles.values()
    assert (article.url, article.feeds, article.publisher) == (POST, feeds, "The Ledger")
    assert not day.text().partial
    assert day.classify() == ["A headline"]


def test_a_date_in_the_future_becomes_the_first_sight(site, day):
    day.subscribe(site.serve("/feed", rss(item(POST, date=PRESENT + dt.timedelta(days=400), content=prose(1)))))
    day.ingest()
    assert day.articles["A headline"].published == PRESENT


def test_a_new_feeds_history_is_backlog_with_no_page_and_no_model(site, day):
    history = [
        item(f"{site.url}/old", "Old", date=LAST_MONTH, summary="Kept."),
        item(f"{site.url}/undated", "Undated", date=None, summary="Kept."),
    ]
    day.subscribe(site.serve("/feed", rss(*history)))
    report = day.ingest()
    assert (report.new, report.backlog, day.classify(), set(site.hits)) == (0, 2, [], {"/feed"})
    assert day.text("Old").text == "Kept."
    assert "Nothing is fresh" in report.summary

    site.serve("/feed", rss(item(POST, "Undated and new", date=None, content=prose(1)), *history))
    assert "Nothing is fresh" not in day.ingest(days=1).summary
    assert day.classify() == ["Undated and new"]


def test_backlog_is_news_again_as_of_the_week_it_came_out(site, day):
    day.subscribe(site.serve("/feed", rss(item(POST, date=LAST_MONTH, content=prose(1)))))
    day.ingest()
    assert day.ingest(days=-29).new == 1
    assert [article.backlog for article in day.context.articles.seen()] == [False]


def test_a_teaser_gets_its_page_once(site, day):
    day.subscribe(site.serve("/feed", rss(item(site.serve("/post", page(prose(1))), summary=prose(1, 1)))))
    day.ingest()
    assert (len(day.text().blocks), day.text().partial, day.classify()) == (8, False, ["A headline"])
    site.serve("/feed", rss(item(f"{site.url}/post", "Edited", summary=prose(1, 1))))
    day.ingest(days=1)
    assert (site.hits["/post"], len(day.text("Edited").blocks), day.classify()) == (1, 8, [])


@pytest.mark.parametrize(
    "answer",
    [
        page("<p>We use cookies. Accept cookies, or manage your consent in the privacy centre.</p>" * 9),
        (403, {}, ""),
        (200, {"Content-Type": "application/pdf"}, page(prose(1))),
        (200, {"Content-Length": 6 * 2**20}, page(prose(1))),
        page(prose(1) + "<br>" * 100_000),
    ],
    ids=["cookie wall", "refusal", "pdf", "too large", "too many tags"],
)
def test_the_teaser_is_kept_and_marked_partial_when_the_page_is_no_better(site, day, answer):
    day.subscribe(site.serve("/feed", rss(item(site.serve("/post", answer), summary="Quotas rose."))))
    day.ingest()
    assert (day.text().text, day.text().partial, day.classify()) == ("Quotas rose.", True, ["A headline"])


def test_no_pages_downloads_none(site, day):
    day.subscribe(site.serve("/feed", rss(item(site.serve("/post", page(prose(1))), summary="A teaser."))))
    day.ingest(pages=False)
    assert (set(site.hits), day.classify()) == ({"/feed"}, ["A headline"])


def test_an_article_with_no_text_says_why_and_is_tried_again_another_day(site, day):
    day.subscribe(site.serve("/feed", rss(item(site.serve("/post", (500, {}, ""))))))
    day.ingest()
    day.ingest(minutes=5)
    article = day.articles["A headline"]
    assert (article.document, day.classify(), site.hits["/post"]) == (None, [], 1)
    assert "500" in article.unclassified

    site.serve("/post", page(prose(1)))
    day.ingest(days=1)
    assert (day.classify(), day.articles["A headline"].unclassified) == (["A headline"], "")


def test_a_readers_folder_credits_each_article_to_its_publisher(site, day):
    folder = rss(
        item("https://a.example/1", "Named", content=prose(1), extra='<source url="https://a.example/">Ash</source>'),
        item("https://www.b.example/2", "Unnamed", content=prose(2)),
        title="Sales via Inoreader",
        home="https://www.inoreader.com/stream/user/1/tag/Sales",
    )
    day.ingest(feeds=site.serve("/folder", folder))
    assert {article.publisher for article in day.articles.values()} == {"Ash", "b.example"}


def test_a_publishers_several_feeds_are_one_source():
    titles = {"blog.acme.example/1": "Acme Sales", "blog.acme.example/2": "Acme Ops", "host.example/3": "Ann Lee"}
    feeds = [Feed(url=f"https://{url}", title=title) for url, title in titles.items()]
    assert publishers_by_site(feeds) == {"blog.acme.example": "Acme"}


def carry(site, name, content, date=YESTERDAY):
    entry = item(f"https://{name}.example/post", name, date=date, content=content)
    return site.serve(f"/{name}", rss(entry, title=name, home=f"https://{name}.example/"))


def test_reprints_are_one_story_under_the_original(site, day):
    release, earlier = prose("release"), YESTERDAY - dt.timedelta(hours=5)
    day.subscribe(
        carry(site, "credited", f"<p>Originally published on Wire.</p>{release}", earlier - dt.timedelta(hours=1)),
        carry(site, "dressed", prose("intro", 1) + release + prose("about", 1)),
        carry(site, "edited", release.replace("quota", "target")),
        carry(site, "roundup", prose("others", 30) + release),
        carry(site, "unrelated", prose("else")),
        carry(site, "wire", release, earlier),
    )
    day.ingest()
    day.subscribe(carry(site, "late", prose("release", 6)))
    day.ingest(days=2)
    titles = {article.id: title for title, article in day.articles.items()}
    assert {title: titles[article.story] for title, article in day.articles.items()} == {
        **dict.fromkeys(["credited", "dressed", "edited", "late", "wire"], "wire"),
        "roundup": "roundup",
        "unrelated": "unrelated",
    }


def test_one_publishers_template_does_not_join_its_posts(site, day):
    posts = [item(f"{POST}/{n}", f"Post {n}", content=prose(n, 3) + prose("footer", 6)) for n in range(2)]
    day.ingest(feeds=site.serve("/feed", rss(*posts)))
    assert len({article.story for article in day.articles.values()}) == 2


def test_episodes_with_one_blurb_are_not_one_story(site, day):
    episodes = [item(f"{POST}/{n}", f"Episode {n}", summary=prose("blurb", 2)) for n in range(2)]
    day.ingest(feeds=site.serve("/feed", rss(*episodes)), pages=False)
    assert len({article.story for article in day.articles.values()}) == 2


def test_the_index_of_stories_forgets_old_ones(site, day, table):
    day.ingest(feeds=carry(site, "first", prose(1)))
    day.ingest(feeds=carry(site, "second", prose(2), date=PRESENT + dt.timedelta(days=59)), days=60)
    assert [sketch.publisher for sketch in Sketches(table).recent(PRESENT.date())] == ["second"]


def test_short_of_time_each_call_gets_further_and_nothing_is_lost(site, day):
    for feed in range(4):
        posts = [item(site.serve(f"/{feed}/{n}", page(prose(f"{feed}.{n}"))), f"{feed}.{n}") for n in range(2)]
        day.subscribe(site.serve(f"/{feed}", rss(*posts)))
    day.seconds_left = 5
    assert not any(day.ingest(minutes=1).done for _ in range(6))
    assert len(day.classify()) == 8
    assert all(hits == 1 for path, hits in site.hits.items() if path.count("/") == 2)


def test_no_feeds_or_too_many_is_refused_with_the_cure(day):
    with pytest.raises(MastheadError, match="feeds import"):
        day.ingest()
    with pytest.raises(MastheadError, match="1,000"):
        subscribe(day.context, [Feed(url=f"https://a.example/{n}") for n in range(1_001)])
    assert day.feeds.subscribed() == []


def test_a_pasted_link_is_fetched_once_and_is_never_backlog(site, day):
    old = site.serve("/old", page(prose(2)))
    day.subscribe(site.serve("/feed", rss(item(old, "Old", date=LAST_MONTH, summary="A teaser."))))
    day.ingest()
    link = site.serve("/post", page(prose(1), title="Pasted"))
    for url in (f"{link}?utm_source=slack", link, old):
        assert not read_link(day.context, day.web, url, PRESENT).backlog
    assert (site.hits["/post"], day.classify(), day.text("Old").partial) == (1, ["Old", "Pasted"], False)


def test_a_pasted_link_is_guarded_like_any_other(site, day):
    article = read_link(day.context, day.web, site.serve("/post", page(prose(1))), PRESENT)
    assert "private address" in article.unclassified
    assert not site.requests


def test_a_mistyped_year_takes_nothing_and_the_right_one_then_finds_everything(site, day):
    entries = [item(f"{POST}/{n}", f"Post {n}", content=prose(n)) for n in range(3)]
    day.subscribe(site.serve("/feed", rss(*entries)))
    assert "3 left out as later than --as-of" in day.ingest(as_of=PRESENT - dt.timedelta(days=365)).summary
    assert day.articles == {}
    assert day.ingest().new == 3


def test_an_articles_text_carries_its_author_and_date(site, day):
    day.ingest(feeds=site.serve("/feed", rss(item(POST, content=prose(1), extra="<author>Ann Lee</author>"))))
    assert (day.text().author, day.text().published) == ("Ann Lee", YESTERDAY.date())
