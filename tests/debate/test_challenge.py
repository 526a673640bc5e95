from masthead import render
from masthead.prompts.debate.disputes import Argue, FrameDisputes, Moderate, TakeSides
from masthead.prompts.evaluation.verdict import Judge, SurveyPool
from masthead.prompts.evidence.entailment import Entails
from tests.support.llm.scripted import CUT_OFF, SOUND, argument, cite, objection
from tests.support.week import Week, document, shipped


def contested_week(script=None, articles=3):
    """The Closer objects to Alder, which everyone else backs. There is room for one dispute."""

    def judge(question):
        return objection() if question.member.id == "closer" and "Alder" in question.document.title else None

    panel = shipped().model_copy(update={"rules": shipped().rules.model_copy(update={"disputes": 1})})
    return Week(articles, {Judge: judge} | (script or {}), panel=panel)


def closing_as(stance, **fields):
    return {Argue: lambda q: argument(q, **fields) if q.closing and q.stance == stance else None}


def printed(record):
    return [pick.article for pick in record.plan.printed]


def test_both_sides_standing_is_published_as_unresolved():
    week = contested_week()
    record = week.play()

    [contest] = record.challenge.contests
    issue = render.issue_markdown(record)
    assert (contest.outcome, contest.dispute.deny.member) == ("unresolved", "closer")
    assert "Unresolved" in issue
    assert "Nobody measured what happened after the first quarter." in issue
    assert week.id("Alder") in printed(record)


def test_a_story_whose_backer_withdrew_against_a_standing_objection_is_out():
    week = contested_week(closing_as("affirm", exit="withdraw"))
    record = week.play()

    assert week.id("Alder") not in printed(record)
    assert "withdrew" in record.plan.left_out[week.id("Alder")]


def test_a_marked_up_story_survives_its_backer_and_carries_the_objection():
    week = contested_week(closing_as("affirm", exit="withdraw"))
    week.mark("Alder", "up")
    record = week.play()

    assert week.id("Alder") in printed(record)
    assert [sentence.text for sentence in record.draft.part("caveat")] == ["The trial was too narrow to trust."]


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


def test_two_citations_that_restate_each_other_count_as_one():
    def argue(question):
        same_words = [citation for article in list(question.evidence)[:2] for citation in cite(article, 3)]
        return argument(question, citations=same_words) if question.stance == "deny" else None

    [contest] = contested_week({Argue: argue}).play().challenge.contests
    assert (contest.deny.exit, contest.deny.struck[0].reason) == ("no_evidence", "it restates another")


def test_a_citation_that_does_not_bear_on_the_proposition_does_not_count():
    script = {Entails: lambda q: {"reason": "Off the point.", "holds": q.test != "undermines"}}
    [contest] = contested_week(script).play().challenge.contests

    assert (contest.affirm.exit, contest.deny.exit) == ("stands", "no_evidence")


def test_no_evidence_stands_on_the_claims_it_points_at_unless_the_other_side_cites_that_evidence():
    def week(evidenced):
        def entails(question):
            about_a_pointed_claim = question.claim in document("Alder").sentences and question.test == "supports"
            return {"reason": "", "holds": evidenced} if about_a_pointed_claim else None

        return contested_week(closing_as("deny", basis="absence") | {Entails: entails})

    assert week(evidenced=False).play().challenge.contests[0].deny.exit == "stands"
    assert week(evidenced=True).play().challenge.contests[0].deny.exit == "no_evidence"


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
    assert [turn.exchange for turn in contest.turns] == [1, 1, 2, 2]


def test_the_moderator_can_reframe_once_and_give_the_next_turn():
    ruling = {"next": "reframe", "speaks_first": "deny", "proposition": "A short trial is enough."}
    [contest] = contested_week({Moderate: lambda question: ruling}).play().challenge.contests

    assert (contest.reframed_from, contest.dispute.proposition) == (
        "The result would hold elsewhere.",
        ruling["proposition"],
    )
    assert [turn.stance for turn in contest.turns] == ["affirm", "deny", "deny", "affirm"]


def test_two_points_that_can_both_be_true_print_as_a_pick_with_a_caveat():
    def frame(question):
        frames = SOUND[FrameDisputes](question)["frames"]
        return {"frames": [frames[0] | {"both_can_be_true": True, "caveat": "It was a short trial."}, *frames[1:]]}

    record = contested_week({FrameDisputes: frame}).play()

    assert [contest.dispute.origin for contest in record.challenge.contests] == ["assigned"]
    assert [sentence.text for sentence in record.draft.part("caveat")] == ["It was a short trial."]


def test_stories_that_contradict_each_other_are_disputed_before_flagged_ones():
    def survey(question):
        pair = {"first": week.id("Birch"), "second": week.id("Cedar"), "about": "churn"}
        return SOUND[SurveyPool](question) | {"contradictions": [pair]}

    week = contested_week({SurveyPool: survey})
    [contest] = week.play().challenge.contests

    assert contest.dispute.articles == (week.id("Birch"), week.id("Cedar"))
    assert contest.dispute.affirm.member != contest.dispute.deny.member


def test_an_objector_who_softens_in_round_one_must_still_defend_the_first_verdict():
    def takes(question):
        return {"takes": [take | {"position": "in"} for take in SOUND[TakeSides](question)["takes"]]}

    week = contested_week({TakeSides: takes})
    record = week.play()

    assert record.takes.flagged == (week.id("Alder"),)
    assert record.challenge.contests[0].dispute.deny.member == "closer"


def test_each_member_sees_the_shortlist_in_its_own_order_with_only_its_own_verdicts():
    week = Week(8)
    week.play()

    asked = week.model.asked(TakeSides)
    assert len({tuple(source.id for source in question.sources) for question in asked}) == 6
    assert all({verdict.member for verdict in question.own.values()} == {question.member.id} for question in asked)


def test_a_side_that_is_never_heard_falls_back_on_its_verdicts_citations():
    record = contested_week({Argue: lambda question: question.stance == "affirm" and CUT_OFF}).play()

    assert [citation.sentence for citation in record.challenge.contests[0].affirm.citations] == [1, 2]


def test_a_side_that_is_never_heard_loses_no_story():
    script = {
        Argue: lambda q: q.stance == "affirm" and CUT_OFF,
        Entails: lambda q: {"reason": "", "holds": q.test != "supports"},
    }
    week = contested_week(script)
    record = week.play()

    assert (record.challenge.contests[0].affirm.exit, record.challenge.contests[0].outcome) == ("absent", "dropped")
    assert week.id("Alder") in printed(record)
    assert "gave no usable reply" in render.issue_markdown(record)
