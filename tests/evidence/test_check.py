import json

import pytest
from typer.testing import CliRunner

from masthead import render
from masthead.adapters.models.extractive import Extractive
from masthead.cli.app import build
from masthead.domain.articles.documents import Block, Document
from masthead.domain.errors import MastheadError
from masthead.domain.evidence.manuscript import sentences_of
from masthead.domain.llm.choice import models_for
from masthead.prompts.evidence.paragraph import CheckFacts
from masthead.steps.context import Context
from masthead.steps.evidence.check import checker, latest_record
from tests.support import records
from tests.support.llm.scripted import CUT_OFF, Scripted, fact_check
from tests.support.week import Week, shipped

ACME = (
    "Acme raised $1.2M in March.",
    "The office has a new kitchen.",
    "Its support team of 14 people answers tickets within an hour.",
    "The new plan may reduce churn among small customers.",
    "We cut our hosting bill by 30%.",
)
EVIDENCE = {
    "acme": Document(title="A year at Acme", publisher="Acme", blocks=(Block(sentences=ACME),)),
    "other": Document(title="Rivals", publisher="Wire", blocks=(Block(sentences=("Initech raised $9M in June.",)),)),
}


@pytest.fixture
def checking(table):
    def make(model=None):
        context = Context(table=table, model=lambda provider: model or Extractive())
        return checker(context, shipped(), models_for(shipped(), "claude" if model else "extractive"))

    return make


@pytest.mark.parametrize(
    ("markdown", "sentences"),
    [
        ("# 5 big ideas\r\n\r\nOne *is*\r\nhere. Two.", ["One is here.", "Two."]),
        ("- [A link](https://a.example)\n- https://b.example\n\n```\nx = 1\n```\n<!-- 40% -->", []),
        ("**Why:** It [grew](https://a.example). ([Acme](https://a.example), [B](https://b.example))", ["It grew."]),
        ("**Up 400%:** a record.", ["Up 400%: a record."]),
        ("She said “One. Two. Three.” Then she left.", ["She said “One. Two. Three.”", "Then she left."]),
        ("A stray “mark. It ends nowhere.", ["A stray “mark.", "It ends nowhere."]),
        ("---\ntitle: Issue 9\n---\n> Quoted.\n\n<p>In HTML.</p>", ["Quoted.", "In HTML."]),
        ("| Firm | Growth |\n|---|---|\n| Acme | 40% |", ["Acme | 40%"]),
    ],
)
def test_a_drafts_claims_are_its_prose(markdown, sentences):
    assert sentences_of(markdown) == sentences


def test_a_claim_may_rest_on_several_source_sentences(checking):
    (checked,) = checking().against_sources("Acme raised $1.2 million and has a support team of 14.", EVIDENCE)
    assert checked.supported
    assert {citation.sentence for citation in checked.citations} == {1, 3}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Acme raised $9M in March.", "lack the figure $9M"),
        ("The new plan reduces churn among small customers.", 'hedges with "may"'),
        ("The founders sailed round the world.", "no source sentence says this"),
        ("You should buy Globex instead.", "lack the name Globex"),
    ],
)
def test_with_no_model_an_unsupported_sentence_says_why(checking, text, reason):
    (checked,) = checking().against_sources(text, EVIDENCE)
    assert not checked.supported
    assert reason in checked.reason


@pytest.mark.parametrize("text", ["Pricing is a mess.", "Steal Acme's idea.", "I think Initech is overrated."])
def test_an_opinion_with_nothing_invented_passes(checking, text):
    (checked,) = checking().against_sources(text, EVIDENCE)
    assert (checked.kind, checked.supported) == ("opinion", True)


def test_the_model_settles_a_suspicion_but_cannot_lift_a_rejection(checking):
    model = Scripted()
    draft = "The new plan reduces churn among small customers. Acme raised $2M in March."
    assert [checked.supported for checked in checking(model).against_sources(draft, EVIDENCE)] == [True, False]
    assert [len(doubts) for question in model.asked(CheckFacts) for doubts in question.doubts.values()] == [1]


def test_a_claim_with_no_name_or_figure_is_read_by_the_model(checking):
    claim = "Annual customers churn less."
    model = Scripted({CheckFacts: lambda question: fact_check(question, {claim: "No source says so."})})
    (checked,) = checking(model).against_sources(claim, EVIDENCE)
    assert (checked.kind, checked.supported, checked.reason) == ("fact", False, "No source says so.")


def test_a_sentence_that_got_no_answer_is_unchecked(checking):
    (checked,) = checking(Scripted({CheckFacts: lambda question: CUT_OFF})).against_sources(ACME[0], EVIDENCE)
    assert (checked.status, checked.supported) == ("unchecked", False)


def test_checking_again_pays_only_for_the_paragraphs_that_changed(checking):
    model = Scripted()
    checking(model).against_sources(ACME[0], EVIDENCE)
    checking(model).against_sources(f"{ACME[0]}\n\n{ACME[1]}", EVIDENCE)
    assert [question.sentences[0].text for question in model.asked(CheckFacts)] == list(ACME[:2])


@pytest.mark.parametrize("extra", ["", records.HOSTILE])
def test_an_unedited_issue_passes_with_the_citations_it_was_reviewed_with(checking, extra):
    record = records.week(extra)
    results = checking().against_run(render.issue_markdown(record), record)
    assert {checked.reason for checked in results} == {"unchanged since the review"}
    assert any(checked.citations for checked in results)


@pytest.mark.parametrize("edited", ["fell 21% across", "fell $12 across", "rose 12% across"])
def test_an_edit_to_an_issue_is_checked(checking, edited):
    record = records.week()
    markdown = render.issue_markdown(record).replace("fell 12% across", edited, 1)
    failed = [checked.text for checked in checking().against_run(markdown, record) if not checked.supported]
    assert failed == [f"Seat revenue {edited} 40 vendors."]


def test_the_run_to_check_against_is_the_latest_that_finished():
    week = Week(2)
    week.freeze()
    with pytest.raises(MastheadError, match="no finished run"):
        latest_record(week.context)
    week.play()
    assert latest_record(week.context).run.id == week.run_id


@pytest.fixture
def command(tmp_path):
    def run(draft, *flags):
        (tmp_path / "draft.md").write_text(draft)
        (tmp_path / "source.txt").write_text(" ".join(ACME))
        arguments = ["check", tmp_path / "draft.md", "--source", tmp_path / "source.txt", "--model", "extractive"]
        return CliRunner(env={"MASTHEAD_HOME": str(tmp_path)}).invoke(build(), [*map(str, arguments), *flags])

    return run


def test_the_command_shows_the_evidence_and_says_that_no_model_took_part(command):
    result = command("Acme raised 1.2 million dollars.")
    assert result.exit_code == 0
    assert ACME[0] in result.stdout
    assert "checks in code alone" in result.stderr


def test_the_command_exits_with_1_when_a_sentence_is_unsupported(command):
    result = command("Acme raised $1.2M. Acme raised $1.2B.", "--json")
    assert result.exit_code == 1
    assert [(s["text"], s["supported"], s["code"]) for s in json.loads(result.stdout)["sentences"]] == [
        ("Acme raised $1.2M.", True, "clear"),
        ("Acme raised $1.2B.", False, "rejection"),
    ]
