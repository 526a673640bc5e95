import os
import subprocess
import sys
import tomllib

import pytest

from masthead import project, wiring
from masthead.adapters.panel.files import read_panel
from masthead.domain.setup import newsletter
from masthead.local.template import read_template
from masthead.settings import Settings
from tests.support.aws.deployed import masthead


def configured(folder):
    config = tomllib.loads((folder / "samconfig.toml").read_text())["default"]
    overrides = dict(pair.split("=") for pair in config["deploy"]["parameters"]["parameter_overrides"])
    return overrides | {"stack": config["global"]["parameters"]["stack_name"]}


def test_with_no_answers_the_project_has_the_shipped_panel_and_all_that_its_template_names(tmp_path):
    masthead("init", folder := tmp_path / "letter")
    assert read_panel(folder / "personas" / "newsletter") == read_panel(project.PERSONAS / "newsletter")
    assert configured(folder) == {"stack": "letter", "SendDay": "FRI", "Timezone": "UTC"}
    for resource in read_template(folder)["Resources"].values():
        assert all((folder / path).exists() for key, path in resource.get("Properties", {}).items() if "Uri" in key)
    assert (folder / "layers/core/masthead/prompts/evaluation/verdict.md").is_file()
    assert "masthead" not in (folder / "layers/core/requirements.txt").read_text()


def test_the_answers_reach_the_panel_that_commands_in_the_project_use(tmp_path, monkeypatch):
    name = 'The "Orchard" \\ Café'
    answers = "--name", name, "--audience", "Growers", "--pillars", "Apples, pricing,, apples", "--from", "newsletter"
    masthead("init", folder := tmp_path / "2 Trees", *answers, "--send-day", "tuesdays", "--timezone", "europe/paris")
    assert configured(folder) == {"stack": "masthead-2-trees", "SendDay": "TUE", "Timezone": "Europe/Paris"}
    monkeypatch.chdir(folder / "functions")
    panel = wiring.panel(Settings())
    assert (panel.name, panel.audience, len(panel.pillars)) == (name, "Growers", 2)
    assert "apples" in panel.question.lower() and "discount" in panel.pillars[1].terms
    assert wiring.panel(Settings(), "analysis").kind == "ask"  # the shipped ones are still there


@pytest.mark.parametrize(
    "mistake",
    [("--send-day", "T"), ("--timezone", "EST+5"), ("--pillars", " , "), ("--name", " "), ("--from", "analysis")],
)
def test_a_mistake_writes_nothing(tmp_path, mistake):
    assert masthead("init", tmp_path / "letter", *mistake).refusal
    assert not (tmp_path / "letter").exists()


def test_a_folder_with_work_in_it_is_left_alone(tmp_path):
    (tmp_path / "template.yaml").write_text("Mine")
    assert "not an empty folder" in masthead("init", tmp_path).refusal
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine"]


@pytest.mark.parametrize("typed", ["THU", "Thursday", " thurs. "])
def test_a_day_is_read_as_people_type_it(typed):
    assert newsletter.send_day(typed) == "THU"


def test_at_a_terminal_it_asks_and_asks_again_after_a_mistake(tmp_path):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"The Orchard\n\nApples\nsomeday\nMonday\nAsia/Tokyo\n")
    command = [sys.executable, "-m", "masthead", "init", tmp_path / "letter"]
    subprocess.run(command, stdin=terminal, cwd=project.PACKAGE.parent, check=True, timeout=120)
    os.close(keyboard)
    os.close(terminal)
    assert configured(tmp_path / "letter") == {"stack": "letter", "SendDay": "MON", "Timezone": "Asia/Tokyo"}
    assert read_panel(tmp_path / "letter/personas/newsletter").name == "The Orchard"
