"""Memory, health and a backtest with `--stack`, from a laptop that has no key of its own."""

from collections import Counter

from masthead.domain.llm.models import HAIKU, SONNET
from tests.support.aws.cloudformation import STACK
from tests.support.aws.deployed import masthead
from tests.support.season import Season
from tests.support.week import shipped


def test_a_backtest_reads_a_stacks_weeks_and_key_and_changes_nothing_there(cloud, claude):
    season = Season(3, panel=shipped("starter"))
    season.weeks(1)
    for item in season.context.table.scan():
        cloud.context.table.put(item)
    before = set(cloud.context.table.scan())
    assert "Over 1 issue:" in masthead("health", "--stack", STACK).output
    assert "Themes that may not lead" in masthead("memory", "show", "--stack", STACK).output

    ran = masthead("backtest", "--stack", STACK, "--selector", "panel", "--yes")
    assert not ran.refusal
    assert Counter(request.body["model"] for request in claude.of("Judgment")) == {HAIKU: 3 * 3, SONNET: 3 * 3}
    assert set(cloud.context.table.scan()) == before
