"""Days that were missed, and a present that is in the past."""

import datetime as dt

import pytest

from masthead.domain.articles.marks import Signal
from masthead.domain.errors import MastheadError
from masthead.domain.llm.choice import models_for
from masthead.domain.runs.run import RunState
from masthead.steps.runs.freeze import freeze_week, week_pool
from tests.support.ingest.sites import PRESENT, item, page, prose, rss


def ago(days):
    return PRESENT - dt.timedelta(days=days)


def post(days):
    return item(f"https://ledger.example/{days}", f"{days} days ago", date=ago(days), content=prose(days))


def last_issue(day, days):
    then = ago(days)
    state = RunState(id="last", panel=day.panel.id, date=then.date(), cutoff=then, frozen_at=then, status="finished")
    day.context.runs.states.put(state, state.id)


def test_catching_up_brings_what_came_out_since_the_last_issue(site, day):
    last_issue(day, 15)
    teaser = item(site.serve("/post", page(prose(0))), "A teaser", date=ago(9), summary=prose(0, 1))
    day.subscribe(site.serve("/feed", rss(post(2), teaser, post(12), post(18))))
    assert "leaves out 2 articles published since 2031-02-27" in day.ingest().advice
    assert day.classify() == ["2 days ago"]
    report = day.ingest(catch_up=True, minutes=5)
    assert (report.new, report.advice, day.classify()) == (2, "", ["12 days ago", "A teaser"])
    assert not day.text("A teaser").partial
    assert day.ingest(catch_up=True, minutes=5).new == 0


@pytest.mark.parametrize(("fresh", "advised"), [(0, True), (3, True), (12, False)])
def test_before_a_first_issue_only_a_thin_week_suggests_catching_up(site, day, fresh, advised):
    day.subscribe(site.serve("/feed", rss(*(post(1 + number / 10) for number in range(fresh)), post(10))))
    assert ("ingest --catch-up" in day.ingest().advice) == advised


def test_an_empty_pool_says_how_to_catch_up(site, day):
    day.ingest(feeds=site.serve("/feed", rss(post(10))))
    with pytest.raises(MastheadError, match=r"The pool is empty.*ingest --catch-up"):
        freeze_week(day.context, day.panel, models_for(day.panel, "extractive"), PRESENT, {})


def test_a_past_day_takes_nothing_later_and_hides_nothing_from_today(site, day):
    day.subscribe(site.serve("/feed", (200, {"ETag": '"1"'}, rss(post(1), post(12)))))
    day.ingest(as_of=ago(10))
    assert (day.classify(), day.ingest().new, day.classify()) == (["12 days ago"], 1, ["1 days ago"])
    assert site.requests[-1][1]["If-None-Match"] is None


def test_a_past_days_pool_is_what_was_out_by_then_and_todays_is_left_alone(site, day):
    day.ingest(feeds=site.serve("/feed", rss(post(1), post(5), post(9))))
    for article in day.articles.values():
        day.context.marks.record(Signal(article=article.id, origin="test", at=PRESENT, vote="up"))
    day.context.marks.record(Signal(article=day.articles["5 days ago"].id, origin="test", at=PRESENT, vote="down"))
    day.ingest(feeds=f"{site.url}/feed", as_of=ago(3))

    def titles(present):
        pool = week_pool(day.context, day.panel, present, [])
        held = {source.id for source in pool.sources} | set(pool.exits)
        return sorted(title for title, article in day.articles.items() if article.id in held)

    assert titles(ago(3)) == ["5 days ago", "9 days ago"]
    assert titles(PRESENT)[:2] == ["1 days ago", "5 days ago"]
