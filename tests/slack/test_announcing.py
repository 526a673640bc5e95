"""What Slack is told when a run ends: its draft, or why it failed."""

from dataclasses import replace

from masthead.domain.articles.marks import Mark
from masthead.domain.history.health import AlarmReading
from masthead.prompts.issue.piece import WritePiece
from masthead.render.slack import week
from tests.support import records
from tests.support.llm.scripted import SOUND
from tests.support.slack.office import announced, chat
from tests.support.slack.office import office as office  # a fixture
from tests.support.week import TREES, document


def test_the_draft_shows_thesis_pieces_disputes_what_was_left_out_alarms_and_cost(office):
    record = records.week()
    marked = record.sources[records.DEDUPE].model_copy(update={"mark": Mark(vote="up")})
    health = [
        AlarmReading(name="Scoring drift", state="alarm", figure="41% strong picks", cure="Tighten the anchors."),
        AlarmReading(name="Persona collapse", state="ok", figure="none"),
    ]
    applied, warning = record.review.findings
    review = record.review.model_copy(update={"findings": (applied, warning.model_copy(update={"applied": False}))})
    record = replace(record, sources={**record.sources, marked.id: marked}, health=health, review=review)
    chat(office.slack).post(week.draft(record, None))
    (message,) = office.slack.messages
    assert record.draft.thesis in message.words
    assert all(record.sources[pick.article].title in message.links for pick in record.plan.printed)
    for contest in record.challenge.contests:
        assert (contest.dispute.proposition in message.words) == (contest.is_real and contest.outcome == "unresolved")
    assert f"{marked.title}>: Other stories were preferred." in message.words
    assert "Scoring drift: 41% strong picks. Tighten the anchors." in message.words
    assert "Persona collapse" not in message.words
    assert (warning.reason in message.words, applied.reason in message.words) == (True, False)
    assert "$1.00 for 29 calls" in message.words
    assert set(message.buttons) == {"approve", "reject"}


def test_a_pair_is_listed_under_its_one_headline(office):
    for name in TREES[:3]:
        office.week.add(document(name))
    office.week.pair("Alder", "Birch")
    office.week.model.script[WritePiece] = lambda question: SOUND[WritePiece](question) | {"headline": "Calls work"}
    office.call("announce", {"run": office.week.play().run.id})
    [pair] = (each for each in office.slack.messages[0].words.split("•") if "The Alder trial>" in each)
    assert pair.startswith(" *Calls work*") and "The Birch trial>" in pair and "The Cedar trial>" not in pair


def test_a_draft_is_announced_once_and_the_input_passed_on(office):
    run, result = announced(office)
    assert result == {"run": run, "kind": "week", "summary": f"The draft {run} is announced in Slack."}
    office.call("announce", {"run": run, "kind": "week"})
    office.call("announce", {"run": run, "cause": "The announcement timed out."})
    assert len(office.slack.messages) == 1


def test_a_failed_run_gives_its_cause_and_how_to_resume_once_an_attempt(office):
    office.week.add(document("Oak"))
    failure = {"run": office.week.freeze(), "cause": "The budget is spent."}
    for attempt in (1, 1, 2):
        office.context.runs.change(failure["run"], status="failed", attempt=attempt)
        office.call("announce", failure)
    office.call("announce", {"run": None, "cause": "The pool is empty."})
    first, second, unbegun = (message.words for message in office.slack.messages)
    assert first == second
    assert "The budget is spent." in first
    assert "`masthead run --stack news --as-of 2026-12-19` resumes it" in first
    assert "The pool is empty." in unbegun


def test_nothing_is_posted_for_a_question_or_without_a_channel(office):
    office.week.add(document("Oak"))
    run = office.context.runs.change(office.week.freeze(), kind="ask").id
    office.call("announce", {"run": run, "cause": "The budget is spent."})
    del office.deployed["slack_channel"]
    office.call("announce", {"run": None, "cause": "The pool is empty."})
    office.morning()
    assert office.slack.messages == []
