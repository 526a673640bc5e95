"""Every way in which a week can end, through the deployed state machine and handlers."""

import json
from dataclasses import replace
from itertools import count

import pytest

from masthead import render
from masthead.domain.errors import MastheadError, Stopped
from masthead.ports import Busy
from masthead.prompts.debate.disputes import Argue
from masthead.prompts.evaluation.verdict import Judge
from masthead.prompts.issue.audit import RunAudit
from masthead.prompts.issue.subject import WriteSubject
from tests.support.llm.scripted import CUT_OFF, THESIS, argument, findings, objection
from tests.support.week import Week


def overloaded(question):
    raise Busy("overloaded", throttled=True)


def test_one_week_can_resolve_leave_open_and_drop_a_dispute():
    contested = ("Alder", "Birch", "Cedar")

    def judge(question):
        if question.member.id == "closer" and question.document.title.split()[1] in contested:
            return objection()
        return None

    def argue(question):
        name = question.evidence[question.dispute.articles[0]].title.split()[1]
        withdraws = name == "Cedar" or (name == "Alder" and question.stance == "affirm")
        return argument(question, "withdraw" if withdraws and question.closing else "stand")

    week = Week(12, {Judge: judge, Argue: argue})
    published = json.loads(render.record_json(week.execute()))

    assert {dispute["articles"][0]: dispute["outcome"] for dispute in published["disputes"]} == {
        week.id("Alder"): "resolved",
        week.id("Birch"): "unresolved",
        week.id("Cedar"): "dropped",
    }
    assert (published["status"], published["thesis"]) == ("concluded", THESIS)
    assert published["audits"] == ["citation", "hedge", "confidence", "scope", "policy"]
    assert len(published["picks"]) == 8
    assert week.id("Alder") not in [pick["article"] for pick in published["picks"]]


def test_an_overturned_thesis_is_published_as_no_conclusion_and_keeps_its_picks():
    def audit(question):
        return findings((question.draft.part("thesis")[0].id, None)) if question.audit == "scope" else None

    week = Week(3, {RunAudit: audit})
    record = week.play()

    issue = render.issue_markdown(record)
    assert json.loads(render.record_json(record))["status"] == "no_conclusion"
    assert "No conclusion" in issue
    assert "withdrawn, because it missed the question or went beyond its sources." in issue
    assert "audit" not in issue
    assert THESIS not in issue
    assert not any(THESIS in prompt for prompt in week.model.prompts(WriteSubject))
    assert len(record.plan.picks) == 3


def test_a_member_whose_calls_all_fail_is_named_as_absent_and_never_counted_as_a_skip():
    week = Week(3, {Judge: lambda question: question.member.id == "closer" and overloaded(question)})
    record = week.execute()

    assert {absence.member for absence in record.absences} == {"closer"}
    assert len(record.verdicts) == 15
    assert "15 of 18 verdicts are in; some are missing from Closer." in week.lines


def test_too_few_verdicts_stop_the_run_and_resuming_asks_only_for_those():
    week = Week(2, {Judge: lambda question: question.member.id in ("closer", "builder", "scrapper") and CUT_OFF})
    with pytest.raises(MastheadError, match=r"Only 6 of 12 verdicts.*cut off.*resume"):
        week.execute()
    assert week.context.runs.state(week.run_id).status == "failed"

    week.model.script.clear()
    week.model.calls.clear()
    record = week.execute()

    assert {question.member.id for question in week.model.asked(Judge)} == {"closer", "builder", "scrapper"}
    assert len(week.model.asked(Judge)) == 6
    assert (record.state.status, record.absences) == ("finished", [])


def test_a_rejected_key_in_one_branch_stops_the_run_although_the_rest_make_a_quorum():
    def judge(question):
        if question.member.id == "closer":
            raise Stopped("The key was rejected.")

    with pytest.raises(MastheadError, match=r"^The key was rejected\.$"):
        Week(2, {Judge: judge}).execute()


def test_an_audit_that_gets_no_reply_publishes_nothing():
    week = Week(2, {RunAudit: overloaded})
    with pytest.raises(MastheadError, match="not answering"):
        week.execute()

    assert week.context.runs.open(week.run_id).review.get() is None
    assert week.context.runs.state(week.run_id).status == "failed"


def test_a_step_that_runs_out_of_time_is_called_again_and_pays_for_nothing_twice():
    week = Week(3)
    week.freeze()
    looks = count(1)
    week.context = replace(week.context, seconds_left=lambda: 0 if next(looks) % 15 == 0 else 900)
    record = week.execute()

    assert record.draft.thesis == THESIS
    assert any("Out of time" in line for line in week.lines)
    assert len(week.model.asked(Judge)) == 18


def test_an_empty_pool_ends_the_run_with_the_reason():
    week = Week(2)
    week.mark("Alder", "down")
    week.mark("Birch", "down")
    with pytest.raises(MastheadError, match=r"pool is empty.*2 marked down"):
        week.execute()


def test_a_thin_week_gives_a_shorter_issue_and_one_publisher_gives_no_thesis():
    record = Week(1).execute()

    assert [pick.section for pick in record.plan.picks] == ["deep_dive"]
    assert "two publishers" in record.draft.no_conclusion
