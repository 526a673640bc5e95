from masthead import render
from masthead.prompts.debate.disputes import Argue, Moderate, WeighCitations
from masthead.prompts.debate.takes import TakeSides
from masthead.prompts.debate.thesis import ProposeThesis
from masthead.prompts.evaluation.verdict import Judge
from masthead.prompts.issue.piece import WritePiece
from tests.support.llm.scripted import CUT_OFF, SOUND, argument, objection, weights
from tests.support.week import Week, shipped, with_rules


def contested_week(script=None, articles=3):
    """The Closer objects to Alder, which everyone else backs. There is room for one dispute."""

    def judge(question):
        return objection() if question.member.id == "closer" and "Alder" in question.document.title else None

    return Week(articles, {Judge: judge} | (script or {}), panel=with_rules(disputes=1))


def closing_as(stance, **fields):
    return {Argue: lambda q: argument(q, **fields) if q.closing and q.stance == stance else None}


def printed(record):
    return [pick.article for pick in record.plan.printed]


def test_both_sides_standing_is_unresolved_and_the_story_runs():
    week = contested_week()
    record = week.play()

    [contest] = record.challenge.contests
    assert (contest.outcome, contest.dispute.deny.member) == ("unresolved", "closer")
    assert week.id("Alder") in printed(record)


def test_a_quarrel_over_whether_a_story_should_run_is_kept_from_the_readers():
    issue = render.issue_markdown(contested_week().play())

    assert "makes its case" not in issue
    assert "unresolved" not in issue.lower()


def test_the_summing_up_and_the_transcript_reach_the_thesis_and_the_piece():
    week = contested_week()
    week.play()

    [piece] = [prompt for prompt in week.model.prompts(WritePiece) if "<dispute" in prompt]
    for prompt in (piece, week.model.prompts(ProposeThesis)[0]):
        assert "What would settle it: A larger trial." in prompt
        assert "The trial was too narrow to trust." in prompt


def test_a_story_whose_backer_withdrew_against_a_standing_objection_is_out():
    week = contested_week(closing_as("affirm", exit="withdraw"))
    record = week.play()

    assert week.id("Alder") not in printed(record)
    assert "withdrew" in record.plan.left_out[week.id("Alder")]


def test_a_marked_up_story_survives_its_backer_and_its_writer_is_told_the_objection():
    week = contested_week(closing_as("affirm", exit="withdraw"))
    week.mark("Alder", "up")
    record = week.play()

    assert week.id("Alder") in printed(record)
    assert any("too narrow to trust" in prompt for prompt in week.model.prompts(WritePiece))


def test_an_assigned_dispute_cannot_evict_a_pick():
    record = Week(3, closing_as("affirm", exit="withdraw")).play()

    assert {(c.dispute.origin, c.dispute.deny.member, c.outcome) for c in record.challenge.contests} == {
        ("assigned", "contrarian", "resolved")
    }
    assert len(record.plan.picks) == 3


def test_no_dispute_is_assigned_without_a_contrarian():
    scorers = shipped().model_copy(update={"members": shipped().scorers, "columns": ()})
    record = Week(3, panel=scorers).play()

    assert record.challenge.contests == ()
    assert record.draft.thesis


def test_a_side_with_one_real_citation_gets_one_more_try_and_is_then_withdrawn():
    week = contested_week(closing_as("deny", numbers=(3, 99)))
    [contest] = week.play().challenge.contests

    assert (contest.deny.exit, contest.outcome) == ("no_evidence", "resolved")
    assert [strike.reason for strike in contest.deny.struck] == ["there is no such sentence"]
    assert sum(question.closing and question.stance == "deny" for question in week.model.asked(Argue)) == 2


def test_a_side_can_stand_on_its_last_try():
    def argue(question):
        return argument(question, numbers=(3,)) if question.closing and question.struck is None else None

    assert contested_week({Argue: argue}).play().challenge.contests[0].outcome == "unresolved"


def test_one_citation_given_twice_counts_once():
    [contest] = contested_week(closing_as("deny", numbers=(3, 3))).play().challenge.contests

    assert contest.deny.exit == "no_evidence"


def test_a_citation_that_does_not_bear_on_the_proposition_does_not_count():
    script = {WeighCitations: lambda q: weights(q, lambda stance, citation: stance == "affirm")}
    [contest] = contested_week(script).play().challenge.contests

    assert (contest.affirm.exit, contest.deny.exit) == ("stands", "no_evidence")
    assert {strike.reason for strike in contest.deny.struck} == {"It is beside the point."}


def test_a_citation_check_with_no_usable_answer_is_unchecked_and_puts_no_story_out():
    week = contested_week({WeighCitations: lambda question: CUT_OFF})
    record = week.play()

    [contest] = record.challenge.contests
    assert (contest.affirm.exit, contest.deny.exit, contest.outcome) == ("unchecked", "unchecked", "unchecked")
    assert week.id("Alder") in printed(record)
    assert "withdrew" not in render.record_html(record)


def test_an_unusable_closing_is_not_a_withdrawal():
    record = contested_week({Argue: lambda question: question.closing and CUT_OFF}).play()

    assert record.challenge.contests[0].outcome == "unresolved"
    assert any("first position stands in" in default.what for default in record.defaults)


def test_advocates_see_the_opposing_argument_but_not_who_made_it():
    week = contested_week()
    [contest] = week.play().challenge.contests

    affirming = [prompt.task for q, prompt in week.model.calls if isinstance(q, Argue) and q.stance == "affirm"]
    assert "too narrow to trust" in affirming[-1]
    assert not any("Closer" in task or "closer" in task for task in affirming)
    assert [turn.exchange for turn in contest.turns] == [1, 1]


def test_there_is_a_second_exchange_only_when_the_moderator_has_a_question():
    ruling = {"question": "What is each of you counting?", "answers_first": "deny"}
    week = contested_week({Moderate: lambda question: ruling})
    [contest] = week.play().challenge.contests

    assert [turn.stance for turn in contest.turns] == ["affirm", "deny", "deny", "affirm"]
    assert ruling["question"] in week.model.prompts(Argue)[2]


def test_advocates_read_only_their_own_threads_sources():
    week = contested_week()
    week.play()

    assert {tuple(question.evidence) for question in week.model.asked(Argue)} == {(week.id("Alder"),)}


def test_an_objector_who_softens_in_round_one_must_still_defend_the_first_verdict():
    def takes(question):
        return {"takes": [take | {"position": "in"} for take in SOUND[TakeSides](question)["takes"]], "opinions": []}

    week = contested_week({TakeSides: takes})
    record = week.play()

    assert record.takes.flagged == (week.id("Alder"),)
    assert record.challenge.contests[0].dispute.deny.member == "closer"


def test_each_member_sees_the_shortlist_in_its_own_order_with_only_its_own_verdicts():
    week = Week(8)
    week.play()

    asked = week.model.asked(TakeSides)
    assert len({tuple(thread.articles for thread in question.threads.values()) for question in asked}) == 6
    assert all({verdict.member for verdict in question.own.values()} == {question.member.id} for question in asked)


def test_a_side_that_is_never_heard_falls_back_on_its_verdicts_citations():
    record = contested_week({Argue: lambda question: question.stance == "affirm" and CUT_OFF}).play()

    assert [citation.sentence for citation in record.challenge.contests[0].affirm.citations] == [1, 2]


def test_a_side_that_is_never_heard_loses_no_story():
    script = {
        Argue: lambda q: q.stance == "affirm" and CUT_OFF,
        WeighCitations: lambda q: weights(q, lambda stance, citation: stance == "deny"),
    }
    week = contested_week(script)
    record = week.play()

    assert (record.challenge.contests[0].affirm.exit, record.challenge.contests[0].outcome) == ("absent", "dropped")
    assert week.id("Alder") in printed(record)
    assert "gave no usable reply" in render.record_html(record)
