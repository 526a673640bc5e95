"""What every source of articles does. A new one needs a class here, beside its line in `wiring.sources.ACCOUNTS`."""

import datetime as dt

import pytest

from masthead.domain.ingest.feeds import Bookmark
from masthead.ports.sources import Unreadable
from masthead.settings import Settings
from masthead.wiring.sources import ACCOUNTS, sources
from tests.support.ingest.mails import mail, newsletter_html
from tests.support.ingest.sites import PRESENT, item, prose, rss

WRONG_KEY = "a-wrong-key"
LAST_WEEK = PRESENT - dt.timedelta(days=7)


class WebFeed:
    def __init__(self, fixture):
        self.items, self.fault = [], None
        self.address = fixture("site").serve("/feed", self._answer)

    def publish(self, title):
        self.items.insert(0, item(f"https://ledger.example/{len(self.items)}", title, content=prose(title, 3)))

    def fail(self, fault):
        self.fault = fault

    def refuse_key(self):
        self.fault = "refused"

    def _answer(self, request):
        match self.fault:
            case "hang":
                return request.rfile.read()
            case "lost":
                return 200, {"Content-Length": 10**6}, rss(*self.items)
            case "busy":
                return 429, {"Retry-After": 600}, ""
            case "refused":
                return 401, {}, ""
            case _:
                return rss(*self.items)


class Account:
    def __init__(self, fixture):
        self.server, self._environment = fixture(self.address.partition(":")[0]), fixture("monkeypatch")

    def fail(self, fault):
        self.server.fault = fault

    def refuse_key(self):
        self._environment.setenv(self.key, WRONG_KEY)


class MailFolder(Account):
    address, key = "imap:Newsletters", "IMAP_PASSWORD"

    def publish(self, title):
        self.server.deliver(mail(title, newsletter_html(prose(title, 3), web_version="")).as_bytes())


class Readwise(Account):
    address, key = "readwise", "READWISE_TOKEN"

    def publish(self, title):
        self.server.save(title)


SOURCES = {"feed": WebFeed, "imap": MailFolder, "readwise": Readwise}


@pytest.fixture(params=["feed", *ACCOUNTS])
def service(request):
    return SOURCES[request.param](request.getfixturevalue)


def read(service):
    return sources(Settings()).at(service.address).read(service.address, Bookmark(), LAST_WEEK)


def test_an_empty_source_is_found_and_gives_nothing(service):
    feed = sources(Settings()).at(service.address).find(service.address)
    assert (feed.url, bool(feed.title), read(service).contents.entries) == (service.address, True, ())


def test_every_page_is_read_and_only_what_is_new_is_news(service, day):
    titles = [f"Post {number}" for number in range(25)]
    for title in titles:
        service.publish(title)
    day.subscribe(service.address)
    assert (day.ingest().new, day.classify()) == (25, sorted(titles))
    assert day.ingest(days=1).new == 0
    service.publish("Later")
    assert (day.ingest(days=1).new, day.classify()) == (1, ["Later"])
    assert [feed.status for feed in day.feeds.subscribed()] == ["ok"]


def test_a_refused_key_is_no_passing_fault_and_is_not_repeated(service):
    service.refuse_key()
    with pytest.raises(Unreadable, match=r"refused|401") as raised:
        read(service)
    assert not raised.value.passing
    assert WRONG_KEY not in str(raised.value)


@pytest.mark.parametrize("fault", ["busy", "hang", "lost"])
def test_being_busy_timing_out_or_losing_a_reply_may_pass(service, fault, monkeypatch):
    monkeypatch.setenv("MASTHEAD_FETCH_SECONDS", "0.3" if fault == "hang" else "10")
    service.publish("Post")
    service.fail(fault)
    with pytest.raises(Unreadable) as raised:
        read(service)
    assert raised.value.passing
    assert ("timed out" in str(raised.value)) == (fault == "hang")


def test_a_failure_stops_no_other_source_and_loses_nothing(service, day, site):
    day.subscribe(service.address, site.serve("/other", rss(item("https://b.example/", "Other", content=prose(0)))))
    service.publish("Post")
    service.fail("lost")
    assert (len(day.ingest().failures), day.classify()) == (1, ["Other"])
    assert [feed.url for feed in day.feeds.failing()] == [service.address]
    service.fail(None)
    assert (day.ingest(days=1).failures, day.classify()) == ((), ["Post"])
