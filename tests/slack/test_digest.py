"""The morning's digest, posted once through the real SDK to a Slack that can refuse, limit and fail."""

from dataclasses import replace

import pytest

from masthead.domain.errors import MastheadError, Outage
from masthead.prompts.ingest.classify import Classify
from masthead.render.slack.blocks import notice
from masthead.wiring import slack as wired
from tests.support.llm.scripted import CUT_OFF
from tests.support.slack.office import add, chat
from tests.support.slack.office import office as office  # a fixture
from tests.support.slack.server import SlackServer
from tests.support.week import document


def titles(office):
    return [m.fields["text"].split()[1] for m in office.slack.messages if m.fields["text"].endswith(" trial")]


def fails_on(words, fault):
    return lambda fields: fault if words in fields["text"] else None


def test_the_digest_is_a_summary_then_the_best_articles_up_to_the_set_number(office):
    office.deployed["slack_digest_size"] = "3"
    for name, relevance, urgency in [("Ash", 5, None), ("Elm", 7, "breaking"), ("Fir", 9, None), ("Oak", 7, None)]:
        add(office, name, relevance, urgency)
    add(office, "Yew", 2)
    add(office, "Teak", 9, story=office.week.id("Fir"))
    add(office, "Pine", 10, backlog=True)
    office.morning(["The Ledger (https://ledger.example/feed): HTTP 404."])
    summary = office.slack.messages[0].words
    assert "6 classified, 4 scored 7+, 1 breaking." in summary
    assert "1 more relevant story" in summary
    assert "1 feed failing*\n• The Ledger" in summary
    assert titles(office) == ["Fir", "Elm", "Oak"]


def test_quiet_days_and_broken_days_read_differently(office):
    office.morning()
    office.wait(days=1)
    office.morning(["The Ledger: HTTP 500."])
    office.wait(days=1)
    office.week.model.script[Classify] = lambda question: CUT_OFF
    office.week.add(document("Oak"))
    office.morning()
    office.morning(broken="No feed could be read.")
    quiet, patchy, unusable, broken = (message.words for message in office.slack.messages)
    assert "A quiet day" in quiet
    assert not any("quiet" in words for words in (patchy, unusable, broken))
    assert "could not be classified" in unusable
    assert "No feed could be read." in broken
    assert "`masthead doctor --stack news`" in broken


def test_a_broken_morning_shows_what_it_got_and_its_retry_shows_the_rest(office):
    office.deployed["slack_digest_size"] = "2"
    add(office, "Oak")
    office.morning(broken="The day's budget is spent.")
    assert "budget is spent" in office.slack.messages[0].words
    assert titles(office) == ["Oak"]
    add(office, "Elm", 9)
    add(office, "Fir")
    office.morning()
    assert titles(office) == ["Oak", "Elm"]


def test_a_rerun_posts_nothing_twice_and_what_came_since_waits_for_tomorrow(office):
    add(office, "Oak")
    add(office, "Yew", 2)
    office.morning()
    office.deliver(office.curator.reacts(office.slack.saying("Oak").ts))
    add(office, "Elm")
    office.morning()
    assert len(office.slack.messages) == 2
    office.wait(days=1)
    add(office, "Teak", story=office.week.id("Oak"))
    office.morning()
    assert "2 classified" in office.slack.messages[2].words
    assert titles(office) == ["Oak", "Elm"]


def test_a_refused_post_is_made_by_the_rerun_or_else_the_next_day(office):
    for name, relevance in [("Oak", 9), ("Elm", 8), ("Fir", 7)]:
        add(office, name, relevance)
    for refused in ("Elm", "Fir"):
        office.slack.fault = fails_on(refused, "not_in_channel")
        with pytest.raises(MastheadError, match="/invite"):
            office.morning()
    office.slack.fault = fails_on("nothing", None)
    office.wait(days=1)
    office.morning()
    assert titles(office) == ["Oak", "Elm", "Fir"]


@pytest.mark.parametrize("fault", ["hang_up", "500", "internal_error"])
def test_an_uncertain_post_is_reported_once_and_never_sent_again(office, fault):
    add(office, "Oak", 9)
    add(office, "Elm")
    tries = []
    office.slack.fault = lambda fields: (tries.append(1) or fault) if fields["text"] == "The Oak trial" else None
    assert "Slack did not confirm 1 post." in office.morning()
    office.morning()
    office.wait(days=1)
    office.morning()
    assert len(tries) == 1
    assert "Elm" in titles(office)
    assert "https://oak.example/trial" in office.slack.saying("did not confirm").words


def test_a_post_whose_function_was_killed_is_reported_by_the_rerun(office):
    class Killed(BaseException):
        pass

    class DyingTable:
        """Dies as it stores the answer to the article's post."""

        def __getattr__(self, name):
            return getattr(office.context.table, name)

        def put(self, item):
            if item.key.startswith("post#article#"):
                raise Killed
            office.context.table.put(item)

    add(office, "Oak")
    with pytest.raises(Killed):
        wired.post_digest(replace(office.context, table=DyingTable()), office.settings, office.clock, (), None)
    assert "did not confirm" in office.morning()
    assert titles(office) == ["Oak"]


def test_no_post_is_begun_without_time_to_finish_it(office):
    add(office, "Oak")
    hurried = replace(office.context, seconds_left=lambda: 5)
    assert "time ran short" in wired.post_digest(hurried, office.settings, office.clock, (), None)
    assert titles(office) == []
    office.morning()
    assert titles(office) == ["Oak"]


def test_pacing_keeps_under_the_rate_limit():
    with SlackServer(gap=0.05) as slack:
        paced = chat(slack, pace=0.05)
        for _ in range(4):
            paced.post(notice("Hello"))
        assert (len(slack.messages), slack.refusals) == (4, {})


def test_a_rate_limit_is_waited_out(office):
    faults = ["429"]
    office.slack.fault = lambda fields: faults.pop() if faults else None
    office.morning()
    assert (len(office.slack.messages), office.slack.refusals) == (1, {"ratelimited": 1})


def test_a_slack_that_cannot_be_reached_is_an_outage_and_the_post_is_made_later(office):
    with SlackServer() as gone:
        office.deployed["slack_url"] = gone.url
    with pytest.raises(Outage, match="could not be reached"):
        office.morning()
    office.deployed["slack_url"] = office.slack.url
    office.morning()
    assert len(office.slack.messages) == 1
