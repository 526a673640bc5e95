"""What the schedules start, through the deployed handlers and state machine."""

import datetime as dt
import json
from dataclasses import replace

import pytest

from masthead import project
from masthead.domain.errors import MastheadError
from masthead.ports import Execution
from masthead.settings import Settings
from masthead.steps.runs.attempts import claim
from masthead.store.schedule import Schedule
from masthead.wiring.schedule import NoRun, scheduled_run
from tests.support.aws.cloudformation import STACK
from tests.support.aws.deployed import masthead
from tests.support.week import SATURDAY, Week, stages


def today():
    return dt.datetime.now(dt.UTC).date()


def keeps_the_alarm_quiet(cloud, printed):
    """Whether a function printed the very metric that the no-ingest alarm waits for."""
    alarm = cloud.stack.properties("NoIngestAlarm")
    wanted = {dimension["Name"]: dimension["Value"] for dimension in alarm["Dimensions"]}
    return any(
        alarm["MetricName"] in line
        and wanted.items() <= line.items()
        and (metrics["Namespace"], metrics["Dimensions"]) == (alarm["Namespace"], [list(wanted)])
        for line in (json.loads(text) for text in printed.splitlines() if text.startswith('{"_aws"'))
        for metrics in line["_aws"]["CloudWatchMetrics"]
    )


def test_a_morning_reads_classifies_and_keeps_the_alarm_quiet(cloud, capsys):
    assert "3 new articles. 3 articles classified" in cloud.morning()
    assert keeps_the_alarm_quiet(cloud, capsys.readouterr().out)


def test_a_broken_morning_raises_and_lets_the_alarm_ring(cloud, capsys):
    cloud.store_secret("anthropic-api-key", "sk-ant-wrong")
    with pytest.raises(MastheadError, match="rejected the API key"):
        cloud.morning()
    assert not keeps_the_alarm_quiet(cloud, capsys.readouterr().out)


def test_a_weekend_reads_nothing_and_keeps_the_alarm_quiet(cloud, capsys):
    cloud.morning("IngestFunctionWeekends")
    assert keeps_the_alarm_quiet(cloud, capsys.readouterr().out)
    assert not list(cloud.context.articles.seen())


def test_a_pause_rests_the_day_the_week_and_the_alarms_until_it_is_cleared(cloud, capsys):
    assert "Paused through" in masthead("pause", "--until", today() + dt.timedelta(days=9), "--stack", STACK).output
    assert "Paused" in cloud.morning()
    assert keeps_the_alarm_quiet(cloud, capsys.readouterr().out)
    assert "no issue this week" in cloud.send_day()[-1]
    assert not list(cloud.context.articles.seen()) and not cloud.context.runs.states.values()
    assert "Not paused" in masthead("pause", "--clear", "--stack", STACK).output
    assert "3 new articles" in cloud.morning()


def test_a_pause_includes_its_last_day_and_no_more(table):
    Schedule(table).pause(dt.date(2027, 1, 3))
    assert Schedule(table).paused_until(dt.date(2027, 1, 3))
    assert not Schedule(table).paused_until(dt.date(2027, 1, 4))


@pytest.mark.parametrize("until", ["2020-01-01", "2207-01-01", "next week", ""])
def test_a_pause_that_cannot_be_meant_is_refused(until):
    assert masthead("pause", "--until", until).refusal
    assert "Not paused" in masthead("pause").output


def test_reading_that_runs_out_of_time_leaves_time_to_classify(cloud, subscribe):
    subscribe(cloud, articles=12)
    cloud.seconds_left = lambda: 400
    summary = cloud.morning()
    assert "Time ran short" in summary
    assert "2 articles classified" in summary


def test_classifying_that_runs_out_of_time_leaves_time_to_post(cloud, claude):
    cloud.seconds_left = lambda: 250
    assert "while classifying" in cloud.morning()
    assert not claude.requests and cloud.context.articles.pending()


def test_a_week_that_cannot_be_prepared_fails_with_its_cause(cloud):
    with pytest.raises(MastheadError, match=r"^The pool is empty"):
        cloud.send_day()
    assert cloud.executions.summaries(cloud.started()[0])[-1].startswith("No Slack channel is set")


def test_a_failure_that_cannot_be_recorded_keeps_its_cause(cloud):
    cloud.environment["MASTHEAD_RUN_BUDGET"] = "plenty"  # no function can start
    with pytest.raises(MastheadError, match="MASTHEAD_RUN_BUDGET is wrong"):
        cloud.send_day()


class Running:
    def describe(self, arn):
        return Execution("running")


@pytest.fixture
def week():
    week = Week(3)
    week.context = replace(week.context, now=lambda: SATURDAY)
    return week


def test_a_schedule_that_fires_twice_makes_one_run(week):
    settings = Settings(model="claude")
    first = scheduled_run(week.context, settings, Running())
    assert scheduled_run(week.context, settings, Running()) == first
    claim(week.context, Running(), first, "arn:first")
    assert isinstance(scheduled_run(week.context, settings, Running()), NoRun)


def test_a_trial_on_another_model_does_not_cost_the_weeks_issue(week):
    trial = week.freeze()
    assert scheduled_run(week.context, Settings(model="thrifty"), Running()) != trial


def test_a_run_is_dated_in_the_curators_zone(week):
    assert "2026-12-20" in scheduled_run(week.context, Settings(model="claude", timezone="Asia/Tokyo"), Running())


def test_the_sample_events_take_a_run_from_start_to_finish(cloud, claude):
    week = Week(2, table=cloud.context.table)
    run = week.freeze()

    def sample(name, **changes):
        event = json.loads((project.ROOT / "events" / f"{name}.json").read_text()) | changes
        return cloud.invoke(name.title().replace("_", "") + "Function", event)

    members = sample("prepare")["members"]
    assert sample("record_failure")["cause"] == cloud.context.runs.state(run).error == "Claude rejected the API key."
    for member in set(members) - {"closer"}:
        sample("evaluate", member=member)
    sample("roll_call")
    assert cloud.context.runs.open(run).absences.values()
    sample("evaluate", member="closer")  # as on a later attempt, when the roll call must take the absence back
    for name in ("roll_call", *stages("week"), "ingest"):
        assert sample(name)["summary"]
    assert cloud.context.runs.state(run).status == "finished"
