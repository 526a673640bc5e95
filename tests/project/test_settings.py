from pathlib import Path

import pytest

from masthead import wiring
from masthead.domain.errors import MastheadError
from masthead.settings import Settings


@pytest.fixture
def deep(tmp_path, monkeypatch):
    (folder := tmp_path / "letter" / "notes").mkdir(parents=True)
    monkeypatch.chdir(folder)
    return folder


def test_in_a_subfolder_the_store_above_is_used(tmp_path, deep):
    (tmp_path / ".masthead").mkdir()
    wiring.table(Settings.read())
    assert list(tmp_path.rglob("masthead.db")) == [tmp_path / ".masthead" / "masthead.db"]


def test_a_project_has_a_store_of_its_own_at_its_root(tmp_path, deep):
    (tmp_path / ".masthead").mkdir()
    (deep.parent / "template.yaml").touch()
    (deep.parent / "personas").mkdir()
    assert Settings.read().home == deep.parent / ".masthead"


def test_the_nearest_store_wins_and_the_setting_wins_over_all(tmp_path, deep, monkeypatch):
    (tmp_path / ".masthead").mkdir()
    (deep / ".masthead").mkdir()
    assert Settings.read().home == Path(".masthead")
    monkeypatch.setenv("MASTHEAD_HOME", "elsewhere")
    assert Settings.read().home == Path("elsewhere")


@pytest.mark.parametrize(
    ("variable", "value", "cure"),
    [("MASTHEAD_TIMEZONE", "Mars", "timezone"), ("MASTHEAD_RUN_BUDGET", "-1", "or equal to 0")],
)
def test_a_wrong_setting_is_named(monkeypatch, variable, value, cure):
    monkeypatch.setenv(variable, value)
    with pytest.raises(MastheadError, match=f"{variable} is wrong.*{cure}"):
        Settings.read()


def test_a_trial_has_no_stack_and_no_slack_whatever_the_environment_says(monkeypatch, tmp_path):
    for name, value in {"TABLE": "news", "SLACK_CHANNEL": "C0NEWS", "ERRAND_FUNCTION": "f", "DAY_BUDGET": "7"}.items():
        monkeypatch.setenv(f"MASTHEAD_{name}", value)
    trial = Settings.read().apart(tmp_path)
    assert (trial.table, trial.slack_channel, trial.home, trial.day_budget) == (None, None, tmp_path, 7)


def test_a_key_on_this_machine_does_not_count_for_a_stack(monkeypatch):
    monkeypatch.setenv("KIT_API_KEY", " kit_1\n")
    assert wiring.secret(Settings(), "KIT_API_KEY") == "kit_1"
    assert wiring.secret(Settings().as_deployed(), "KIT_API_KEY") is None
