import pytest
from typer.testing import CliRunner

from masthead.adapters.panel.files import read_panel
from masthead.cli.app import build
from masthead.project import PERSONAS


def panel(*arguments):
    return CliRunner().invoke(build(), ["panel", *map(str, arguments)])


@pytest.fixture
def mine(tmp_path):
    assert panel("new", tmp_path / "My Panel").exit_code == 0
    return tmp_path / "My Panel"


def test_a_new_panel_is_the_starter_under_its_own_id(mine):
    assert read_panel(mine) == read_panel(PERSONAS / "starter").model_copy(update={"id": "my-panel"})
    assert panel("check", mine).stdout.endswith("No mistakes found.\n")


def test_a_copy_takes_the_voice_samples_and_leaves_what_is_not_the_panel(mine, tmp_path):
    (mine / "voice").mkdir()
    (mine / "voice/one.txt").write_text("Blunt.")
    (mine / "private.txt").write_text("Mine.")
    panel("new", tmp_path / "second", "--from", mine)
    assert read_panel(tmp_path / "second").voice == ("Blunt.",)
    assert not (tmp_path / "second/private.txt").exists()


def test_new_never_overwrites(mine):
    (mine / "panel.toml").write_text("# my work")
    assert "already exists" in str(panel("new", mine).exception)
    assert (mine / "panel.toml").read_text() == "# my work"


def test_check_names_every_broken_persona_at_once(mine):
    (mine / "one.md").write_text("# One")
    (mine / "two.md").write_text("Two")
    result = panel("check", mine)
    assert result.exit_code == 1
    assert "one.md: 'Role:' is missing" in result.stderr
    assert "two.md: A persona file starts" in result.stderr


def test_check_fails_on_two_members_who_believe_the_same(mine):
    (mine / "twin.md").write_text((mine / "strategist.md").read_text().replace("# Strategist", "# Twin"))
    result = panel("check", mine)
    assert result.exit_code == 1
    assert "nearly alike" in result.stderr
