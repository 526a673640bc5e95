import json

import pytest

from masthead import render
from masthead.domain.articles.documents import Block, Document
from masthead.domain.ask.answers import confidence
from masthead.domain.errors import MastheadError
from masthead.domain.runs.run import View
from masthead.prompts.ask.answer import AnswerAlone, FindConflicts
from masthead.prompts.ask.next_steps import ProposeNextSteps
from masthead.prompts.debate.disputes import Argue
from masthead.prompts.debate.thesis import ProposeThesis
from masthead.prompts.issue.audit import RunAudit
from masthead.steps.ask.start import RECORD_LIMIT, freeze_question
from masthead.store.history import History
from tests.support.llm.scripted import CUT_OFF, SOUND, THESIS, argument, findings, line
from tests.support.week import SATURDAY, Week, document, shipped

UP, DOWN = "Churn will keep falling.", "Churn will come back."


def asking(script=None, view=None, panel="analysis", documents=None):
    week = Week(0, script, panel=shipped(panel))
    documents = documents or [document("Alder", "alder.md"), document("Birch", "birch.md")]
    week.run_id = freeze_question(
        week.context, week.panel, week.models, "Will it last?", documents, view, SATURDAY.date()
    ).id
    return week


def answering(**by_member):
    return {AnswerAlone: lambda q: SOUND[AnswerAlone](q) | by_member.get(q.member.id.replace("-", "_"), {})}


def opposed():
    conflict = {"affirms": "figure-reader", "denies": "dissenter", "proposition": "The fall in churn will last."}
    answers = answering(figure_reader={"answer": UP, "confidence": 90}, dissenter={"answer": DOWN, "confidence": 30})
    return answers | {FindConflicts: lambda question: {"conflicts": [conflict]}}


def report(record):
    return render.files(record)["report.md"]


def test_a_question_runs_on_the_weeks_state_machine_and_skips_the_challenge_when_nobody_conflicts():
    week = asking()
    record = week.execute()

    assert sorted(render.files(record)) == ["record.html", "record.json", "report.md"]
    assert THESIS in report(record)
    assert not week.model.asked(Argue)
    assert [question.audit for question in week.model.asked(RunAudit)] == list(record.review.audits)
    assert not any("shortlisted" in line for line in week.lines)


def test_each_member_answers_alone():
    week = asking(opposed())
    week.play()

    assert not any(UP in prompt or DOWN in prompt for prompt in week.model.prompts(AnswerAlone))


def test_two_members_who_stand_on_opposite_readings_are_both_in_the_report_with_no_midpoint():
    midpoint = {ProposeThesis: lambda q: SOUND[ProposeThesis](q) | {"thesis": "There is a 60% chance that it lasts."}}
    text = report(asking(opposed() | midpoint).play())

    assert all(held in text for held in (UP, DOWN, "Unresolved", "speaks for itself", "too narrow to trust"))
    assert "60" not in text
    assert "No conclusion" in text


def test_an_unresolved_dispute_lowers_the_conclusions_confidence():
    def level(script):
        record = asking(script).play()
        return confidence(record.draft, record.challenge.contests, record.evidence)

    assert level({}) == ("medium", ["an objection stands"])
    assert level(opposed()) == ("low", ["a dispute is unresolved", "an objection stands"])


def test_the_report_says_who_withdrew_and_does_not_print_their_answer_as_standing():
    withdraws = {Argue: lambda q: argument(q, "withdraw") if q.closing and q.stance == "deny" else None}
    text = report(asking(opposed() | withdraws).play())

    assert f"{shipped('analysis').member('dissenter').name} argued against, and withdrew" in text
    assert DOWN not in text


def test_the_reviewer_can_overturn_a_conclusion():
    overturn = {RunAudit: lambda q: findings((q.draft.part("thesis")[0].id, None)) if q.audit == "scope" else None}
    text = report(asking(overturn).play())

    assert "No conclusion" in text
    assert THESIS not in text


def test_the_policy_audit_strips_a_betting_tip():
    tip = "Bet heavily on the trial."

    def audit(question):
        tips = [(sentence.id, None) for sentence in question.draft.sentences.values() if sentence.text == tip]
        return findings(*tips) if question.audit == "policy" else None

    week = asking(answering(dissenter={"answer": tip}) | {RunAudit: audit})
    record = week.play()

    assert "betting" in week.model.prompts(RunAudit)[-1].split("<audit")[1]
    assert [(finding.audit, finding.before, finding.after) for finding in record.review.findings] == [
        ("policy", tip, None)
    ]
    assert tip not in report(record)


def test_the_askers_view_leads_and_a_standing_objection_prints_beside_it():
    script = answering(closer={"on_view": "agree"}, contrarian={"on_view": "disagree"})
    script[RunAudit] = lambda question: findings((question.draft.part("thesis")[0].id, None))
    record = asking(script, View(text="It closes this quarter.", confidence=80), "deal-review").play()

    [contest] = record.challenge.contests
    assert (contest.dispute.affirm.member, contest.dispute.deny.member) == ("closer", "contrarian")
    assert record.draft.thesis == "It closes this quarter."
    assert [sentence.text for sentence in record.draft.part("objection")] == ["The trial was too narrow to trust."]
    assert "your own view, as you gave it, with your own confidence of 80" in report(record)
    assert "Confidence, on the evidence" not in report(record)
    assert json.loads(render.record_json(record))["confidence"] is None
    assert "Your own view:</b> It closes" in render.record_html(record)


def test_an_objection_to_the_view_that_was_withdrawn_is_not_printed_beside_it():
    script = answering(contrarian={"on_view": "disagree"})
    script[Argue] = lambda q: argument(q, "withdraw") if q.closing and q.stance == "deny" else None

    assert asking(script, View(text="It closes."), "deal-review").play().draft.part("objection") == []


def test_a_member_with_no_usable_answer_is_named_as_absent():
    record = asking({AnswerAlone: lambda question: question.member.id == "dissenter" and CUT_OFF}).play()

    assert f"{shipped('analysis').member('dissenter').name} was absent" in report(record)


def test_the_same_question_is_the_same_run_and_another_is_not():
    week = asking()
    same = [document("Birch", "birch.md"), document("Alder", "alder.md")]

    def run_of(question):
        return freeze_question(week.context, week.panel, week.models, question, same, None, SATURDAY.date()).id

    assert run_of("Will it last?") == week.run_id != run_of("Will it end?")


def test_a_record_too_large_for_the_model_is_refused_and_names_the_largest_file():
    large = Document(title="Large", publisher="large.txt", blocks=(Block(sentences=("x" * RECORD_LIMIT,)),))

    with pytest.raises(MastheadError, match=r"300,000.*large\.txt"):
        asking(documents=[document("Alder"), large])


def test_a_report_ends_with_what_to_find_out_from_whom_and_which_doubt_it_settles():
    last = report(asking(panel="deal-review").play()).split("\n## ")[-2]

    assert last.startswith("Next steps")
    assert all(part in last for part in ("What churn did afterwards.", "The trial's owner.", "may not have lasted"))


def test_a_next_step_is_checked_as_the_rest_of_the_report_is():
    step = {"doubt": line("opinion", "Churn may be 97%."), "find_out": "Why churn is 97%.", "from_whom": "Finance."}

    assert "97%" not in report(asking({ProposeNextSteps: lambda question: {"steps": [step]}}).play())


@pytest.mark.parametrize(
    ("names", "fresh", "follows"),
    [
        ("Alder Birch", False, True),
        ("Alder Birch Cedar", False, True),
        ("Alder", False, False),
        ("Alder Birch", True, False),
    ],
)
def test_a_follow_up_about_the_same_documents_sees_the_earlier_report(names, fresh, follows):
    week = asking()
    week.play()
    documents = [document(name, f"{name.lower()}.md") for name in names.split()]
    state = freeze_question(week.context, week.panel, week.models, "Why?", documents, None, SATURDAY.date(), fresh)
    text = report(week.play(state.id))

    for asked in (AnswerAlone, ProposeThesis, ProposeNextSteps):
        assert ("What churn did afterwards." in week.model.prompts(asked)[-1]) == follows
    assert ("**It follows** the report of 19 December 2026 on: Will it last?" in text) == follows


def test_a_question_finishes_and_teaches_nothing():
    week = asking()
    assert week.play().state.status == "finished"
    assert not History(week.context.table).summaries.values()
