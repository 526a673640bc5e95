"""The lead's writer words the opening, and answers the objection."""

import pytest

from masthead import render
from masthead.domain.curation.revisions import Changes
from masthead.prompts.issue.audit import RunAudit
from masthead.prompts.issue.piece import WritePiece
from masthead.prompts.issue.plan import PlanIssue
from masthead.steps.curation.revise import revise
from tests.support.llm.scripted import CUT_OFF, OPENING, SOUND, THESIS, cite, findings, issue_plan, line
from tests.support.week import Week, document

OWN_OPENING = "You have signed for a tool that nobody opened."
ANSWER = "Measuring takes time that a small team lacks."
MEMBERS_OBJECTION = "Small teams cannot afford to measure first."


def essay(question, opening=OWN_OPENING):
    return SOUND[WritePiece](question) | {
        "opening": [{"sentences": [line("opinion", opening)]}],
        "other_side": [line("opinion", ANSWER)],
    }


def objections(record):
    """Each with the kind of section that holds it."""
    return [(section.kind, s.text) for section in record.draft.sections for s in section.part("objection")]


def test_the_leads_opening_stands_under_the_thesis_and_its_answer_to_the_objection_ends_the_piece():
    week = Week(2, {WritePiece: essay})
    issue = render.issue_markdown(week.play())

    assert f"## {THESIS}\n\n{OWN_OPENING}\n\n## Deep dives" in issue
    assert f"renew.\n\n**The strongest objection:** {ANSWER}" in issue
    assert [issue.count(text) for text in (OWN_OPENING, ANSWER, OPENING, MEMBERS_OBJECTION)] == [1, 1, 0, 0]
    lead, second = week.model.prompts(WritePiece)
    assert MEMBERS_OBJECTION in lead
    assert OWN_OPENING in second


def test_an_overturned_thesis_takes_the_leads_objection_with_it():
    def overturn(question):
        return question.audit == "citation" and findings((question.draft.part("thesis")[0].id, None))

    record = Week(2, {WritePiece: essay, RunAudit: overturn}).play()

    assert (record.draft.thesis, objections(record)) == (None, [])
    assert ANSWER in [finding.before for finding in record.review.findings]


@pytest.mark.parametrize("reply", [None, CUT_OFF])
def test_what_the_leads_writer_does_not_give_stays_as_the_debate_left_it(reply):
    record = Week(2, {WritePiece: lambda question: reply}).play()

    assert [sentence.text for sentence in record.draft.part("opening")] == [OPENING]
    assert objections(record) == [("thesis", MEMBERS_OBJECTION)]


def test_a_lead_on_other_stories_than_the_thesis_rests_on_leaves_the_front_alone():
    def plan(question):
        cited = {citation.article for citation in question.thesis.citations}
        return issue_plan(question, ("deep_dive", next(a for a in question.candidates.sources if a not in cited)))

    record = Week(3, {WritePiece: essay, PlanIssue: plan}).play()

    assert [sentence.text for sentence in record.draft.part("opening")] == [OPENING]
    assert objections(record) == [("thesis", MEMBERS_OBJECTION)]


def test_the_leads_opening_is_checked():
    def write(question):
        invented = line("fact", "Churn fell by 57%.", cite(question.piece.articles[0], 1))
        return essay(question) | {"opening": [{"sentences": [line("opinion", OWN_OPENING), invented]}]}

    assert [sentence.text for sentence in Week(2, {WritePiece: write}).play().draft.part("opening")] == [OWN_OPENING]


@pytest.fixture
def week():
    week = Week(4, {WritePiece: essay})
    week.first = week.play()
    week.lead = week.first.sources[week.first.plan.pieces[0].articles[0]].url
    return week


def revised(week, parent=None, **changes):
    return week.play(revise(week.context, (parent or week.first).run.id, Changes(**changes)).id)


def test_a_thesis_whose_lead_is_dropped_keeps_an_objection(week):
    assert objections(revised(week, drop=(week.lead,))) == [("thesis", MEMBERS_OBJECTION)]


def test_a_lead_that_is_written_again_answers_the_objection_again_and_leaves_the_opening_that_was_read(week):
    week.model.script[WritePiece] = lambda question: essay(question, "Something else entirely.")
    record = revised(week, instruction="shorter")

    assert objections(record) == [("deep_dive", ANSWER)]
    assert [sentence.text for sentence in record.draft.part("opening")] == [OWN_OPENING]


def test_an_objection_that_the_curator_cut_does_not_come_back(week):
    second = revised(
        week, markdown=render.issue_markdown(week.first).replace(f"**The strongest objection:** {ANSWER}", "")
    )

    assert objections(revised(week, second, drop=(week.lead,))) == []


def test_the_curators_own_thesis_leaves_the_lead_whole_and_never_gets_the_objection_to_another(week):
    second = revised(week, thesis="Nobody needs another tool.")

    assert objections(second) == [("deep_dive", ANSWER)]
    assert objections(revised(week, second, swap=((week.lead, week.add(document("Willow")).url),))) == []
