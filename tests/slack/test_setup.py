"""Setting Slack up: the manifest, and the cure for each mistake."""

import pytest
import yaml

from masthead.adapters.slack.chat import SCOPES
from masthead.project import ROOT
from masthead.settings import Settings
from masthead.wiring import slack as wired
from tests.support.slack.office import office as office  # a fixture


@pytest.mark.parametrize(
    ("setting", "value", "cure"),
    [
        ("slack_channel", "#newsletter", "the channel's id"),
        ("slack_channel", "C0ELSEWHERE", "Check the channel's id"),
        ("slack_curators", "@dana", "member ids"),
        ("slack_bot_token", "xoxb-revoked", "Bot User OAuth Token"),
        ("slack_bot_token", None, "Set MASTHEAD_SLACK_BOT_TOKEN"),
        ("slack_signing_secret", None, "Set MASTHEAD_SLACK_SIGNING_SECRET"),
    ],
)
def test_each_wrong_setting_is_diagnosed_with_its_cure(office, monkeypatch, setting, value, cure):
    monkeypatch.setenv(f"MASTHEAD_{setting.upper()}", value or "")
    (fault,) = wired.diagnose(
        Settings.read({name: given for name, given in office.deployed.items() if name != setting})
    )
    assert cure in fault


def test_a_missing_invitation_or_scope_is_diagnosed_without_posting(office):
    assert wired.diagnose(office.settings) == wired.diagnose(Settings()) == []
    office.slack.joined = False
    assert "/invite" in wired.diagnose(office.settings)[0]
    office.slack.scopes.remove("reactions:read")
    assert "reactions:read" in wired.diagnose(office.settings)[0]
    assert office.slack.messages == []


def test_the_manifest_asks_for_the_scopes_that_are_checked():
    manifest = yaml.safe_load((ROOT / "slack-manifest.yaml").read_text())
    assert tuple(manifest["oauth_config"]["scopes"]["bot"]) == SCOPES
