"""`memory`, `health` and `backtest`, on stored weeks."""

import json

import pytest
from typer.testing import CliRunner

from masthead.adapters.storage.sqlite import SqliteTable
from masthead.cli.app import build
from masthead.domain.errors import MastheadError
from masthead.prompts.debate.thesis import Respond
from masthead.prompts.evaluation.verdict import Judge
from tests.support.json_server import JsonServer, Response
from tests.support.llm import scripted
from tests.support.llm.messages_server import MessagesServer
from tests.support.season import Season, verdict
from tests.support.week import shipped

AGREEABLE = {
    Judge: lambda question: verdict(question, "STRONG_PICK"),
    Respond: lambda question: scripted.SOUND[Respond](question) | {"stance": "endorse"},
}


def masthead(home, *arguments, **environment):
    environment["MASTHEAD_HOME"] = str(home)
    return CliRunner().invoke(build(), list(arguments), env=environment, catch_exceptions=False)


def stored(home):
    return list(SqliteTable(home / "masthead.db").scan())


@pytest.fixture(scope="module")
def played():
    """Three weeks of the starter panel, with a mark in the last."""
    season = Season(3, AGREEABLE, panel=shipped("starter"))
    season.present = season.present.replace(year=2020)  # before any clock that a reset will read
    season.weeks(2)
    season.turn().mark("Alder", "up", "underrated")
    season.play()
    return list(season.context.table.scan())


@pytest.fixture
def home(played, tmp_path):
    table = SqliteTable(tmp_path / "masthead.db")
    for item in played:
        table.put(item)
    return tmp_path


def test_health_gives_each_alarm_with_its_figure_and_its_cure(home):
    report = json.loads(masthead(home, "health", "--json").stdout)
    stamp = next(alarm for alarm in report["alarms"] if alarm["name"] == "rubber_stamp")
    assert (report["issues"], len(report["alarms"]), len(report["members"]), len(report["feeds"])) == (3, 9, 3, 3)
    assert (stamp["state"], stamp["figure"]) == ("alarm", "0 of 9 (0%) answers to a thesis pushed back.")
    text = masthead(home, "health").stdout
    assert all(part in text for part in (stamp["figure"], stamp["cure"], "Practitioner", "Alder Journal"))


def test_with_no_issues_the_commands_say_so(tmp_path):
    assert masthead(tmp_path, "health").stdout.count("too little history") == 9
    assert masthead(tmp_path, "memory", "show").stdout == "Nothing is remembered.\n"


def test_memory_can_be_read_and_reset(home):
    shown = json.loads(masthead(home, "memory", "show", "--json").stdout)
    assert shown["members"]["contrarian"][0] in masthead(home, "memory", "show", "Contrarian").stdout
    assert "underrated" in shown["taste"][0]
    masthead(home, "memory", "reset", "contrarian")
    members = json.loads(masthead(home, "memory", "show", "--json").stdout)["members"]
    assert members.keys() == shown["members"].keys() - {"contrarian"}
    masthead(home, "memory", "reset")
    assert masthead(home, "memory", "show").stdout == "Nothing is remembered.\n"


def test_a_backtest_over_the_budget_spends_nothing_unconfirmed(home):
    with MessagesServer() as server, pytest.raises(MastheadError, match="Add --yes"):
        masthead(home, "backtest", MASTHEAD_RUN_BUDGET="0.01", **server.environment)
    assert server.requests == []


def test_every_selector_runs_against_the_server_and_leaves_no_trace(home, played):
    posts = []
    with MessagesServer() as server, JsonServer(lambda *r: posts.append(r) or Response(500, {})) as slack:
        in_slack = {
            "MASTHEAD_SLACK_CHANNEL": "C0123ABC",
            "MASTHEAD_SLACK_BOT_TOKEN": "x",
            "MASTHEAD_SLACK_URL": slack.url,
        }
        ran = masthead(home, "backtest", "--weeks", "1", "--json", **server.environment, **in_slack)
    rows = {row["selector"]: row for row in json.loads(ran.stdout)["selectors"]}
    assert list(rows) == ["extractive", "one_prompt", "vote", "panel"]
    assert rows["one_prompt"]["recall"] == 1
    assert 0 == rows["extractive"]["usd"] < rows["one_prompt"]["usd"] < rows["vote"]["usd"] < rows["panel"]["usd"]
    assert rows["one_prompt"]["usd"] + rows["panel"]["usd"] == pytest.approx(server.usd, abs=0.001)
    assert ran.stderr.startswith("Estimate: $")
    assert (stored(home), posts) == (played, [])
    assert not (home / "backtest-in-progress").exists()


def test_a_changed_panel_is_tried_on_the_stored_weeks_and_no_marks_means_no_recall(home):
    masthead(home, "mark", "https://alder.example/trial-3", "clear")
    arguments = "backtest", "--weeks", "1", "--panel", "newsletter", "--selector", "vote", "--yes"
    with MessagesServer() as server:
        ran = masthead(home, *arguments, **server.environment)
    assert sum("haiku" in request.body["model"] for request in server.requests) == 3 * len(shipped("newsletter").judges)
    assert "recall cannot be measured" in ran.stdout
