"""Each shipped panel on its example, and a panel on another subject, on both the extractive model and Claude."""

from dataclasses import replace

import pytest

from masthead import project, render
from masthead.adapters.documents.files import read_document
from masthead.adapters.models.extractive import Extractive
from masthead.adapters.panel.files import read_panel
from masthead.domain.llm.choice import models_for
from masthead.steps.ask.start import freeze_question
from tests.support.llm.messages_server import MessagesServer
from tests.support.week import SATURDAY, Week, shipped

ORCHARD = """
name = "The Orchard"
audience = "People who grow trees."
question = "What should a grower try next?"
[[pillars]]
name = "Trials"
terms = ["trial", "sample", "study", "measured"]
"""
PERSONA = """# {name}
Role: {role}
Reads as: a {name}
## Prior
{prior}
## Method
Read it twice.
## Evidence standard
Counts from the field.
## Refuses
To guess.
## Calibration anchors
90 changes what I plant.
## Lens
trial, study, spring
"""
GROWERS = {
    "Forester": ("scorer", "Slow growth wins."),
    "Nurseryman": ("scorer", "Roots decide everything."),
    "Ecologist": ("contrarian", "Monocultures fail."),
    "Almanac": ("moderator", "Seasons repeat."),
    "Inspector": ("reviewer", "Claims outrun evidence."),
}


@pytest.fixture(params=["extractive", "claude"])
def week_of(request):
    with MessagesServer() as server:
        chosen = {"extractive": Extractive(), "claude": server.model()}

        def make(panel, articles):
            week = Week(articles, panel=panel)
            week.models, week.context = models_for(panel, request.param), replace(week.context, model=chosen.get)
            return week

        yield make
        assert {sent.status for sent in server.requests} <= {200}


@pytest.mark.parametrize("name", ["deal-review", "analysis"])
def test_a_shipped_panel_answers_its_question_on_its_example(week_of, name):
    week = week_of(shipped(name), 0)
    documents = [read_document(path) for path in sorted((project.SAMPLE / name).iterdir())]
    state = freeze_question(
        week.context, week.panel, week.models, week.panel.question, documents, None, SATURDAY.date()
    )
    record = week.play(state.id)

    report = render.files(record)["report.md"]
    assert len(record.positions) == len(week.panel.judges)
    assert any(f"({document.publisher})" in report for document in documents)


def test_a_panel_of_four_on_another_subject_needs_only_its_files(week_of, tmp_path):
    (tmp_path / "panel.toml").write_text(ORCHARD)
    for name, (role, prior) in GROWERS.items():
        (tmp_path / f"{name.lower()}.md").write_text(PERSONA.format(name=name, role=role, prior=prior))
    week = week_of(read_panel(tmp_path), 3)
    week.mark("Alder", "up")
    record = week.execute()

    assert {verdict.member for verdict in record.verdicts} == {"forester", "nurseryman", "ecologist"}
    assert "# The Orchard" in render.issue_markdown(record)
    assert week.id("Alder") in [pick.article for pick in record.plan.picks]
