"""How feeds are fetched from servers that behave well, oddly and badly."""

import gzip
import time

import pytest

from masthead.domain.errors import Outage
from tests.support.ingest.sites import PRESENT, Site, item, page, prose, rss

FEED = rss(item("https://ledger.example/post", content=prose(1)))
STAMP = "Thu, 13 Mar 2031 12:00:00 GMT"


def hang(request):
    request.rfile.read()  # until the client hangs up


def drip(opening):
    def answer(request):
        request.wfile.write(opening)
        while True:  # until the client hangs up
            request.wfile.write(b"x")
            time.sleep(0.05)

    return answer


def entities(declarations, text):
    return f"<!DOCTYPE rss [{declarations}]><rss><channel><item><title>{text}</title></item></channel></rss>"


NESTED = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
REPEATED = entities(f'<!ENTITY big "{"x" * 40_000}">', "&big;" * 5_000)
BAD_FEEDS = {
    "hanging": (hang, "timed out"),
    "dripping its headers": (drip(b"HTTP/1.1 200 OK\r\nX-Slow: "), "timed out"),
    "dripping its body": (drip(b"HTTP/1.1 200 OK\r\n\r\n"), "timed out"),
    "compression bomb": ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(2**20)) * 1_000), "32 MB"),
    "nested entities": (entities(NESTED, "&e9;"), "entities"),
    "one entity repeated": (REPEATED, "entities"),
    "one entity repeated in UTF-16": (REPEATED.encode("utf-16"), "entities"),
    "challenge page": (page("Checking your browser"), "HTML page"),
    "refusing data centres": ((403, {}, ""), "403"),
    "redirect loop": ((302, {"Location": "/bad"}, ""), "redirects"),
    "hanging up": (lambda request: None, "connection failed"),
}


@pytest.mark.parametrize("fault", BAD_FEEDS)
def test_a_bad_feed_is_its_own_error_and_costs_no_other(site, day, fault):
    answer, cause = BAD_FEEDS[fault]
    day.fetch_seconds = 1.5 if cause == "timed out" else 10
    day.subscribe(site.serve("/bad", answer), site.serve("/good", FEED))
    report = day.ingest()
    (failure,) = report.failures
    assert f"{site.url}/bad" in failure
    assert cause in failure
    assert report.new == 1
    assert [feed.url for feed in day.feeds.failing()] == [f"{site.url}/bad"]


def test_every_feed_failing_is_an_outage_and_the_last_success_is_remembered(site, day):
    day.subscribe(site.serve("/feed", FEED))
    day.ingest()
    site.serve("/feed", (500, {}, ""))
    with pytest.raises(Outage, match="500"):
        day.ingest(days=1)
    (feed,) = day.feeds.subscribed()
    assert (feed.status, feed.last_success, feed.articles_a_week) == ("failing", PRESENT, 1)


def test_not_modified_is_a_success_and_a_stuck_server_is_asked_outright(site, day):
    def stuck(request):
        unchanged = (request.headers["If-None-Match"], request.headers["If-Modified-Since"]) == ('"v1"', STAMP)
        return (304, {}, "") if unchanged else (200, {"ETag": '"v1"', "Last-Modified": STAMP}, body)

    body, url = rss(), site.serve("/feed", stuck)
    day.ingest(feeds=url)
    body = FEED
    report = day.ingest(feeds=url, days=1)
    assert (report.new, report.failures, day.feeds.get(url).last_success) == (0, (), day.now)
    assert day.ingest(feeds=url, days=2).new == 1
    assert site.hits["/feed"] == 3


@pytest.mark.parametrize(
    ("statuses", "target", "adopted"),
    [
        ([301], FEED, True),
        ([308, 301], FEED, True),
        ([302], FEED, False),
        ([301, 307], FEED, False),
        ([301], page("This domain is for sale"), False),
    ],
    ids=["301", "308 and 301", "302", "301 and 307", "301 to a page"],
)
def test_only_a_permanent_redirect_to_a_feed_is_adopted(site, day, statuses, target, adopted):
    for hop, status in enumerate(statuses):
        site.serve(f"/{hop}", (status, {"Location": f"/{hop + 1}"}, ""))
    end, other = site.serve(f"/{len(statuses)}", target), site.serve("/other", rss())
    day.subscribe(f"{site.url}/0", other)
    day.ingest()
    assert {feed.url for feed in day.feeds.subscribed()} == {end if adopted else f"{site.url}/0", other}


def test_relative_links_follow_the_feeds_final_address(site, day):
    site.serve("/blog/feed", rss(item("post", content=prose(1))))
    day.ingest(feeds=site.serve("/feed", (302, {"Location": "/blog/feed"}, "")))
    assert day.articles["A headline"].url == f"{site.url}/blog/post"


def test_a_long_retry_after_is_kept_across_ingests(site, day):
    day.subscribe(site.serve("/busy", (503, {"Retry-After": 3_600}, "")), site.serve("/good", FEED))
    day.ingest()
    site.serve("/busy", rss())
    assert (len(day.ingest(minutes=30).failures), site.hits["/busy"]) == (1, 1)
    assert day.ingest(minutes=31).failures == ()


def test_a_short_retry_after_is_waited_for(site, day):
    answers = iter([(429, {"Retry-After": 1}, ""), FEED])
    assert day.ingest(feeds=site.serve("/feed", lambda request: next(answers))).new == 1


def test_a_host_has_two_connections_at_most_and_is_told_who_asks(day):
    with Site(latency=0.15) as site:
        day.subscribe(*(site.serve(f"/{n}", FEED) for n in range(6)))
        day.ingest()
    assert site.most_at_once == 2
    assert {headers["User-Agent"] for _, headers in site.requests} == {"Masthead under test"}


def test_a_feed_of_26_megabytes_is_read(site, day):
    padded = FEED.replace("<item>", f"<!--{'x' * 2**20}-->" * 26 + "<item>")
    assert day.ingest(feeds=site.serve("/feed", padded)).new == 1


def test_a_feeds_password_is_sent_to_it_and_printed_nowhere(site, day):
    site.serve("/feed", rss(item("/post", content=prose(1))))
    day.subscribe(*(site.url.replace("//", "//ann:secret@") + path for path in ("/feed", "/gone")))
    report = day.ingest()
    assert all(headers["Authorization"] == "Basic YW5uOnNlY3JldA==" for _, headers in site.requests)
    assert (report.new, len(report.failures)) == (1, 1)
    assert "secret" not in f"{report} {day.articles}"
