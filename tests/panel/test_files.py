import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from masthead.adapters.panel.files import read_panel
from masthead.domain.errors import MastheadError
from masthead.domain.panel.checks import cautions, slug
from masthead.domain.panel.panel import Rules, Scoring
from masthead.project import PERSONAS, ROOT

SHIPPED = sorted(path.parent.name for path in PERSONAS.glob("*/panel.toml"))
TOML, PERSONA = "panel.toml", "strategist.md"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(PERSONAS / "starter", tmp_path / "starter")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def add_member(folder, name, role="scorer", padding=""):
    text = (folder / PERSONA).read_text(encoding="utf-8").replace("# Strategist", f"# {name}")
    (folder / f"{name}.md").write_text(
        text.replace("Role: scorer", f"Role: {role}").replace("## Method", f"## Method\n{padding}"), encoding="utf-8"
    )


def refusal(folder):
    with pytest.raises(MastheadError) as caught:
        read_panel(folder)
    assert "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_panel_has_no_mistakes(name):
    assert list(cautions(read_panel(PERSONAS / name))) == []


@pytest.mark.parametrize("name", SHIPPED)
def test_those_who_give_verdicts_are_told_nothing_of_a_debate(name):
    for member in read_panel(PERSONAS / name).judges:
        assert not re.search(r"debate|dispute\b|shortlist|the panel|withdraw|\bvote", member.model_dump_json(), re.I)


def test_the_starter_panel_gives_half_as_many_verdicts_as_the_newsletter():
    assert [len(read_panel(PERSONAS / name).judges) for name in ("starter", "newsletter")] == [3, 6]


def test_adding_a_member_is_adding_a_file(folder):
    add_member(folder, "Head Gardener")
    for stray in ("README.md", ".#strategist.md", "notes.txt"):
        (folder / stray).write_text("Not a persona.")
    members = [member.id for member in read_panel(folder).members]
    assert members == ["contrarian", "head-gardener", "practitioner", "strategist"]


def test_settings_are_laid_over_the_defaults(folder):
    edit(folder / TOML, "[[columns]]", '[scoring.found]\ncap = 65\n[models.edit]\neffort = "high"\n[[columns]]')
    edit(folder / PERSONA, "Role: scorer", "Role: scorer\nModel: openai:local")
    panel = read_panel(folder)
    assert (panel.scoring.found.cap, panel.scoring.found.base, panel.models["edit"].effort) == (65, 15, "high")
    assert panel.member("strategist").model == "openai:local"


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: "\n\n" + text.replace("\n", "  \n"),
        lambda text: text.replace("## Evidence standard", "## EVIDENCE  STANDARD:").replace(": scorer", ": Scorer"),
        lambda text: text.replace("Role:", "- **Role:**").replace("Reads as:", "- **reads_as**:"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: text.replace("## Prior", "Prior\n-----"),
        lambda text: text.replace("pricing, revenue, ", "- pricing\n- revenue;\n\n"),
    ],
)
def test_a_persona_reads_the_same_however_it_was_typed_or_saved(folder, retype):
    clean = read_panel(folder)
    (folder / PERSONA).write_bytes(retype((folder / PERSONA).read_text(encoding="utf-8")).encode())
    assert read_panel(folder) == clean


def test_a_heading_in_a_code_block_or_a_subheading_stays_in_its_section(folder):
    edit(folder / PERSONA, "## Method", "## Method\n### First\n```\n## Example\n```")
    assert read_panel(folder).member("strategist").method.startswith("### First\n```\n## Example")


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        (TOML, "audience =", "audiance =", "audiance. Did you mean 'audience'?"),
        (TOML, "question =", "# question =", "question is missing"),
        (TOML, 'name = "The Go-to-Market Brief"', 'name = " "', "name is empty"),
        (TOML, "policy = [", "policy = ", "not valid TOML"),
        (TOML, "policy = [", 'id = "x"\npolicy = [', "no key 'id'"),
        (TOML, "[[columns]]", 'kind = "week"\n[[columns]]', "Move kind above"),
        (TOML, "[[columns]]", "[rules]\ndeep_dive = 2\n[[columns]]", "Did you mean 'deep_dives'?"),
        (TOML, "[[columns]]", "[rules]\ndeep_dives = true\n[[columns]]", "rules.deep_dives should be a valid integer"),
        (TOML, "[[columns]]", "[scoring.found]\ncap = 700\n[[columns]]", "scoring.found.cap should be less"),
        (TOML, "[[columns]]", "[models.verdicts]\n[[columns]]", "Did you mean 'verdict'?"),
        (TOML, "[[columns]]", '[models.edit]\nmodel = "sonnet"\n[[columns]]', "models.edit.model: 'sonnet'"),
        (TOML, 'member = "contrarian"', 'member = "critic"', "columns.member is 'critic'"),
        (TOML, '"contrarian_corner"', '"deep_dive"', "columns.key cannot be"),
        (TOML, '"Org design"', '"pricing"', "'pricing' twice"),
        (PERSONA, "# Strategist", "", "starts with its name"),
        (PERSONA, "Role: scorer", "Role: scorrer", "Did you mean 'scorer'?"),
        (PERSONA, "Role: scorer", "", "'Role:' is missing"),
        (PERSONA, "Role: scorer", "Role: scorer\nMood: grim", "no key 'Mood'"),
        (PERSONA, "Role: scorer", "Role: scorer\nModel: gpt", "Model: 'gpt'"),
        (PERSONA, "Role: scorer", "Role: scorer\nand more", "'and more' is not a 'Key: value' line"),
        (PERSONA, "## Refuses", "", "'## Refuses' is missing"),
        (PERSONA, "## Lens", "", "'## Lens' is missing"),
        (PERSONA, "## Refuses", "## Method", "'Method' comes twice"),
        (PERSONA, "## Prior", "## Priors", "Did you mean 'Prior'?"),
        (PERSONA, "## Prior", "## Prior\n" + "long " * 7_000, "over the limit"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_one_line_that_names_the_file_and_the_key(folder, file, old, new, named):
    edit(folder / file, old, new)
    message = refusal(folder)
    assert message.startswith(f"{folder / file}: ")
    assert named in message


@pytest.mark.parametrize(
    ("removed", "added", "named"),
    [
        (["reviewer"], [], "no reviewer"),
        ([], ["reviewer"], "extra-0.md and reviewer.md"),
        ([], ["contrarian"], "only one contrarian"),
        ([], ["moderator"] * 2, "only one moderator"),
        (["strategist", "practitioner"], [], "this one has 1"),
        ([], ["scorer"] * 10, "this one has 13"),
    ],
)
def test_a_panel_that_cannot_sit_is_refused(folder, removed, added, named):
    for number, role in enumerate(added):
        add_member(folder, f"extra-{number}", role)
    for name in removed:
        (folder / f"{name}.md").unlink()
    assert named in refusal(folder)


def test_two_files_cannot_share_an_id(folder):
    add_member(folder, "Strategist!")
    assert "both come to 'strategist'" in refusal(folder)


def test_only_a_newsletter_needs_pillars(folder):
    (folder / TOML).write_text('name = "N"\naudience = "A"\nquestion = "Q?"\n')
    assert "needs pillars" in refusal(folder)
    edit(folder / TOML, "name", 'kind = "ask"\nname')
    assert read_panel(folder).pillars == ()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_panel_opens_as_notepad_saves_it(folder, encoding):
    edit(folder / PERSONA, "# Strategist", "# “Stratège”")
    clean = read_panel(folder)
    for path in (folder / PERSONA, folder / TOML):
        path.write_text(path.read_text(encoding="utf-8"), encoding=encoding, newline="\r\n")
    assert read_panel(folder) == clean


@pytest.mark.parametrize(
    "nested",
    ["a = " + "[" * 9_000, "a = " + "{a=" * 9_000, "a." * 9_000 + "a = 1"],
    ids=["lists", "tables", "keys"],
)
def test_deeply_nested_settings_are_refused_with_the_cause(folder, nested):
    (folder / TOML).write_text(nested)
    assert "nested too deeply" in refusal(folder)


def test_a_panel_too_large_to_store_with_its_run_is_refused(folder):
    for number in range(5):
        add_member(folder, f"extra-{number}", padding="long " * 5_000)
    assert "the limit is 120,000" in refusal(folder)


def test_voice_samples_are_read_whole_or_refused(folder):
    (folder / "voice").mkdir()
    (folder / "voice/may.txt").write_text("Short and blunt.\n")
    assert read_panel(folder).voice == ("Short and blunt.",)
    (folder / "voice/june.md").write_text("word " * 2_000)
    assert "june.md: A voice sample has at most" in refusal(folder)


def test_a_lightly_reworded_prior_is_named(folder):
    add_member(folder, "twin")
    edit(folder / "twin.md", "A few decisions that are hard to reverse", "Some choices that are difficult to undo")
    [caution] = cautions(read_panel(folder))
    assert "strategist.md and twin.md" in caution


@given(st.text())
def test_any_name_gives_an_id_fit_for_an_execution_name(name):
    assert re.fullmatch("[a-z0-9][a-z0-9-]{0,39}", slug(name))
    assert slug(slug(name)) == slug(name)


def test_names_that_lose_letters_keep_distinct_ids():
    assert slug("Café Weekly") == "cafe-weekly"
    assert len({slug(name) for name in ("週報", "月報", "a" * 50 + "1", "a" * 50 + "2")}) == 4


def test_the_manuals_examples_make_a_panel_and_its_defaults_are_the_real_ones(folder):
    manual = (ROOT / "docs/panels.md").read_text(encoding="utf-8")
    for name, language in ((TOML, "toml"), ("bee-inspector.md", "markdown")):
        (folder / name).write_text("".join(re.findall(f"```{language}\n(.*?)```", manual, re.DOTALL)))
    panel = read_panel(folder)
    assert panel.member("bee-inspector").lens[-1] == "winter loss"
    assert [(section.key, section.most) for section in panel.layout] == [("kit", 8)]

    scoring = Scoring().model_dump()
    marked, found = scoring.pop("marked"), scoring.pop("found")
    tracks = {key: f"{marked[key]} | {found[key]}" for key in marked}
    for key, default in (Rules().model_dump() | scoring | tracks).items():
        assert f"| `{key}` | {str(default).lower()} |" in manual
