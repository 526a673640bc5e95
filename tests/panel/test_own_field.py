"""`init` for readers other than the shipped panel's."""

import re

import pytest

from masthead import wiring
from masthead.adapters.panel.files import read_panel
from masthead.prompts.setup.field import Anchors, DraftPanel
from tests.support.aws.deployed import masthead
from tests.support.llm.scripted import Scripted

GO_TO_MARKET = re.compile(r"go-to-market|\bsales|revenue|pricing|marketing|churn|CRM|customer|buyer", re.IGNORECASE)
MEMBERS = ("Maintainer", "Embedded Engineer", "Teacher", "Auditor", "Team Lead")


def persona(name):
    return {
        "name": name,
        "reads_as": f"a {name}",
        "prior": f"## {name}s know best.\n\n## Method",
        "method": ["Read it.", "Build it."],
        "evidence_standard": "A benchmark.",
        "refuses": ["To guess."],
        "anchors": {act: f"a {act} crate" for act in Anchors.model_fields},
        "lens": ["borrow checker", "unsafe"],
    }


def drafted(names):
    return {
        "question": "What should a Rust programmer change?",
        "pillars": [{"name": "tools", "terms": ["cargo", "clippy"]}, {"name": "Async", "terms": ["tokio"]}],
        "scorers": [persona(name) for name in names],
        "contrarian": persona("Sceptic"),
        "policy": ["No exploit before its fix."],
    }


@pytest.fixture
def init(tmp_path, monkeypatch):
    def run(*options, names=None):
        if names:
            monkeypatch.setattr(
                wiring.providers, "connect", lambda *_: Scripted({DraftPanel: lambda _: drafted(names)})
            )
            options += "--model", "claude"
        said = masthead("init", folder := tmp_path / "rust-weekly", "--audience", "Rust programmers", *options).output
        texts = [path.read_text() for path in (folder / "README.md", *folder.glob("personas/*/*"))]
        assert not GO_TO_MARKET.findall(" ".join(texts))
        return read_panel(folder / "personas/newsletter"), said

    return run


def test_six_members_their_anchors_and_the_pillars_are_drafted_from_the_audience(init):
    panel, _ = init(names=MEMBERS)

    assert {judge.name for judge in panel.judges} == {*MEMBERS, "Sceptic"}
    assert (panel.name, panel.contrarian.name, panel.moderator.name) == ("Rust Weekly", "Sceptic", "Editor")
    assert "STRONG_PICK at 90: a strong_pick crate" in panel.member("teacher").anchors
    assert [(pillar.name, pillar.terms[0]) for pillar in panel.pillars] == [("tools", "cargo"), ("Async", "tokio")]


def test_pillars_that_the_curator_names_stand_and_get_their_terms(init):
    panel, _ = init("--pillars", "Tools, Jobs", names=MEMBERS)
    assert [(pillar.name, pillar.terms[0]) for pillar in panel.pillars] == [("Tools", "cargo"), ("Jobs", "Jobs")]


@pytest.mark.parametrize("names", [None, ("Editor", *MEMBERS[1:]), MEMBERS[:2]])
def test_with_no_key_or_no_usable_draft_it_writes_the_starter_panel_and_says_what_to_edit(init, names):
    panel, said = init(names=names)

    assert [judge.id for judge in panel.judges] == ["contrarian", "practitioner", "strategist"]
    assert "name your pillars" in said


@pytest.mark.parametrize(("rules", "caps"), [("", (7, 7)), ("[rules]\nper_theme = 2", (2, 7))])
def test_the_caps_grow_with_a_long_issue_unless_the_curator_set_them(init, tmp_path, rules, caps):
    init()
    settings = tmp_path / "rust-weekly/personas/newsletter/panel.toml"
    settings.write_text(settings.read_text().replace("most = 5", "most = 18") + rules)
    found = read_panel(settings.parent).rules
    assert (found.per_theme, found.per_publisher) == caps
