"""Whatever an article or a model says, a post pings no one and fits Slack's limits."""

from dataclasses import replace

import pytest

from masthead.domain.articles.article import Classification
from masthead.domain.articles.marks import Mark
from masthead.domain.history.health import AlarmReading
from masthead.render.slack import week
from tests.support import records
from tests.support.slack.office import add, chat
from tests.support.slack.office import office as office  # a fixture

LOUD = " <!channel> <!here|here> <@U0CURATOR1> @everyone <https://evil.example|click> *b* _i_ `c` ~s~ &amp;"


def test_a_title_holding_a_mention_pings_no_one(office):
    found = Classification(relevance=9, model="m", summary=LOUD, pillar=LOUD)
    add(office, "Oak", title=LOUD, publisher=LOUD, classification=found, url="https://oak.example/a|b><!channel>")
    office.morning([LOUD])
    office.morning([LOUD], broken=LOUD)
    office.call("announce", {"run": None, "cause": LOUD})
    chat(office.slack).post(week.draft(records.week(LOUD), "https://api.example/pages/t"))
    assert len(office.slack.messages) == 5
    for message in office.slack.messages:
        assert "&lt;!channel&gt;" in message.words
        assert message.pings == []
        assert "https://evil.example" not in message.links.values()
        assert not any(formatted in message.words for formatted in ("*b*", "_i_", "~s~"))


@pytest.mark.parametrize("filler", ["&", "x", "😀", "語"])
def test_the_longest_of_everything_fits_slacks_limits(office, filler):
    long = filler * 5_000
    found = Classification(relevance=9, model="m", summary=long, pillar=long)
    add(office, "Oak", title=long, publisher=long, classification=found, url="https://oak.example/" + "x" * 970)
    office.morning([long] * 100)
    office.morning([long] * 100, broken=long)
    record = records.week(long)
    source = record.sources[records.SEATS].model_copy(
        update={"mark": Mark(vote="up"), "url": "https://a.b/" + "x" * 980}
    )
    crowded = replace(
        record,
        sources={**record.sources} | {str(n): source.model_copy(update={"id": str(n)}) for n in range(60)},
        plan=record.plan.rearranged(record.plan.pieces * 20),
        challenge=record.challenge.model_copy(update={"contests": record.challenge.contests * 20}),
        health=[AlarmReading(name=long, state="alarm", figure=long, cure=long)] * 20,
    )
    chat(office.slack).post(week.draft(crowded, "https://api.example/pages/t"))
    assert (len(office.slack.messages), office.slack.refusals) == (4, {})
