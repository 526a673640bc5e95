import boto3
import pytest

from masthead import project, wiring
from masthead.domain.ingest.feeds import Feed
from masthead.settings import Settings
from masthead.store.ingest.feeds import Feeds
from tests.support.aws.cloudformation import STACK
from tests.support.aws.deployed import deployed, masthead
from tests.support.ingest.sites import Site, item, rss


def faults(*arguments):
    """By subject."""
    result, found = masthead("doctor", *arguments), {}
    for verdict, subject, text in (line.split(maxsplit=2) for line in result.output.splitlines()):
        if verdict == "FAULT":
            found[subject] = f"{found.get(subject, '')}{text}\n"
    assert bool(result.refusal) == bool(found)
    return found


@pytest.fixture
def site():
    with Site() as site:
        yield site


def subscribe(table, site):
    Feeds(table).subscribe(Feed(url=site.serve("/feed", rss(item("https://ledger.example/a")))))


def test_a_sound_laptop_has_no_faults_and_pays_nothing(claude, site, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", claude.key)
    subscribe(wiring.table(Settings.read()), site)
    assert faults() == {}
    assert site.hits and not claude.requests
    assert "no model claude-none" in faults("--model", "claude-none")["Models"]


def test_a_new_laptop_is_told_of_the_key_and_the_feeds():
    found = faults()
    assert "ANTHROPIC_API_KEY" in found["Models"] and "masthead feeds import" in found["Feeds"]


def test_one_fault_hides_no_other(claude, site, monkeypatch, tmp_path):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "sk-ant-wrong")
    monkeypatch.setenv("MASTHEAD_SLACK_CHANNEL", "#news")
    Feeds(wiring.table(Settings.read())).subscribe(Feed(url=f"{site.url}/gone"))
    found = faults("--panel", tmp_path / "nowhere")
    assert "panel.toml" in found["Panel"] and "rejected the API key" in found["Models"]
    assert "/gone" in found["Feeds"] and "channel's id" in found["Slack"]


def test_a_stack_is_checked_with_its_own_key_and_its_alarms(claude, site, monkeypatch, tmp_path):
    monkeypatch.setenv("ANTHROPIC_API_KEY", claude.key)
    monkeypatch.chdir(tmp_path)
    with deployed() as cloud:
        subscribe(cloud.context.table, site)
        watch, topic = boto3.client("cloudwatch"), boto3.client("sns").create_topic(Name="Alarms")["TopicArn"]
        alarm = cloud.stack.properties("RunFailedAlarm") | {"AlarmActions": [topic]}
        watch.put_metric_alarm(**alarm)
        watch.set_alarm_state(AlarmName=alarm["AlarmName"], StateValue="ALARM", StateReason="A test")
        found = faults("--stack", STACK)
        assert "/masthead/masthead/anthropic-api-key" in found["Models"] and "Outside the stack's" in found["Panel"]
        assert "run-failed is on" in found["Stack"] and "AlarmEmail" in found["Stack"]

        monkeypatch.chdir(project.ROOT)
        cloud.store_secret("anthropic-api-key", claude.key + "\n")
        watch.set_alarm_state(AlarmName=alarm["AlarmName"], StateValue="OK", StateReason="A test")
        boto3.client("sns").subscribe(TopicArn=topic, Protocol="email", Endpoint="curator@example.com")
        assert faults("--stack", STACK) == {}
        assert "Memory=1769" in masthead("doctor", "--stack", STACK).output
