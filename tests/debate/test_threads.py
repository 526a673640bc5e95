import pytest
from hypothesis import given
from hypothesis import strategies as st

from masthead import render
from masthead.domain.debate.threads import Thread, threaded
from masthead.domain.runs.run import Source
from masthead.prompts.debate.disputes import Argue
from masthead.prompts.debate.takes import TakeSides
from masthead.prompts.debate.thesis import ProposeThesis, Respond
from masthead.prompts.debate.threads import FormThreads
from masthead.prompts.evaluation.verdict import Judge
from masthead.prompts.issue.piece import WritePiece
from masthead.prompts.issue.plan import PlanIssue
from tests.support.llm.scripted import CUT_OFF, SOUND, grouping, issue_plan, judgment, line, takes, thread
from tests.support.week import Week

PROPOSITION = "A short trial is enough to go on."
SPLIT = {"builder": "yes", "closer": "no"}


def week_with_a_thread(beliefs, script=None):
    """Birch contradicts Alder."""
    week = Week(3)
    alder, birch = week.id("Alder"), week.id("Birch")
    week.model.script |= {
        FormThreads: lambda q: grouping(q, thread(alder, birch, proposition=PROPOSITION, against=[birch])),
        TakeSides: lambda q: takes(q, beliefs),
    } | (script or {})
    return week


def test_a_proposition_is_argued_by_members_who_really_answered_yes_and_no():
    week = week_with_a_thread(SPLIT)
    [contest] = week.play().challenge.contests

    assert (contest.dispute.affirm.member, contest.dispute.deny.member) == ("builder", "closer")
    assert (contest.dispute.proposition, contest.dispute.origin) == (PROPOSITION, "contradiction")
    assert "So says builder." in week.model.prompts(Argue)[0]


def test_the_contrarian_is_assigned_only_where_nobody_differs():
    [contest] = week_with_a_thread({"builder": "yes"}).play().challenge.contests

    assert (contest.dispute.origin, contest.dispute.deny.member) == ("assigned", "contrarian")


@pytest.mark.parametrize("stance", ["endorse", "push_back"])
def test_an_unresolved_dispute_is_told_inside_its_piece_with_the_other_side_marked(stance):
    def write(question):
        return SOUND[WritePiece](question) | {"other_side": [line("opinion", "One quarter may prove nothing.")]}

    script = {WritePiece: write, Respond: lambda question: SOUND[Respond](question) | {"stance": stance}}
    issue = render.issue_markdown(week_with_a_thread(SPLIT, script).play())

    assert "(Alder Journal) against [The Birch trial](https://birch.example/trial) (Birch Journal)*" in issue
    assert issue.count("**Still open:** One quarter may prove nothing.") == 1
    assert "Where the panel split" not in issue


def test_a_story_that_agrees_with_the_main_one_is_credited_on_its_side():
    week = Week(3)
    alder, birch, cedar = map(week.id, ("Alder", "Birch", "Cedar"))
    week.model.script[FormThreads] = lambda q: grouping(q, thread(alder, birch, cedar, against=[birch]))

    assert (
        "(Alder Journal) and [The Cedar trial](https://cedar.example/trial) (Cedar Journal) against [The Birch trial]"
    ) in render.issue_markdown(week.play())


def test_an_unresolved_dispute_is_marked_even_if_the_writer_gives_no_other_side():
    assert "(Birch Journal) · still an open question*" in render.issue_markdown(week_with_a_thread(SPLIT).play())


def test_a_real_dispute_that_no_piece_tells_gets_a_few_lines_with_no_members_name():
    week = week_with_a_thread(SPLIT, {PlanIssue: lambda q: issue_plan(q, ("deep_dive", week.id("Cedar")))})
    split = render.issue_markdown(week.play()).partition("## Where the panel split")[2]

    assert PROPOSITION in split
    assert "**Against:** The trial was too narrow to trust." in split
    assert "Closer" not in split
    assert ("alder.example" in split, "birch.example" in split) == (True, False)  # neither side cited Birch


@pytest.mark.parametrize(("birch", "teller"), [("reading_stack", "Alder"), ("deep_dive", "Birch")])
def test_a_link_tells_a_dispute_only_if_no_longer_piece_can(birch, teller):
    def plan(question):
        pieces = [("deep_dive", "Cedar"), ("reading_stack", "Alder"), (birch, "Birch")]
        return issue_plan(question, *((section, week.id(name)) for section, name in pieces))

    week = week_with_a_thread(SPLIT, {PlanIssue: plan})
    telling = [section for section in week.play().draft.sections if section.contest is not None]

    assert [section.articles for section in telling] == [(week.id(teller),)]


@pytest.mark.parametrize(("stories", "has_all"), [(("Birch",), False), (("Birch", "Alder"), True)])
def test_a_writer_is_told_when_the_debate_drew_on_a_source_that_they_lack(stories, has_all):
    week = week_with_a_thread(SPLIT, {PlanIssue: lambda q: issue_plan(q, ("deep_dive", *map(week.id, stories)))})
    week.play()

    [prompt] = week.model.prompts(WritePiece)
    assert (f"({week.id('Alder')} sentence 1)" in prompt) == has_all
    assert ("a source that is not shown here" in prompt) != has_all


def test_the_curators_pair_runs_as_one_piece_with_their_note_whatever_the_model_does():
    week = Week(4, {FormThreads: lambda question: CUT_OFF, PlanIssue: lambda question: CUT_OFF})
    week.pair("Alder", "Cedar", "they measure different things")
    record = week.play()

    pair = {week.id("Alder"), week.id("Cedar")}
    assert pair in [set(piece.articles) for piece in record.plan.pieces]
    [written] = [
        prompt
        for question, prompt in week.model.calls
        if isinstance(question, WritePiece) and len(question.evidence) == 2
    ]
    assert "they measure different things" in written.task


def test_a_thread_may_bring_in_a_story_that_missed_the_shortlist():
    week = Week(3, {Judge: lambda question: "Cedar" in question.document.title and judgment("SKIP")})
    week.model.script[FormThreads] = lambda question: grouping(question, thread(week.id("Alder"), week.id("Cedar")))
    record = week.play()

    assert (record.shortlist.seats[-1].article, record.shortlist.seats[-1].reason) == (week.id("Cedar"), "thread")
    assert record.plan.pieces[0].articles == (week.id("Alder"), week.id("Cedar"))


def stories(names):
    return {name: Source(id=name, document="", title="", publisher="") for name in names}


def test_two_threads_never_argue_the_same_thing():
    proposed = [Thread(strands=Thread.of(name).strands, proposition=PROPOSITION) for name in "ab"]

    assert [each.proposition for each in threaded(proposed, stories("ab"))] == [PROPOSITION, ""]


@given(st.lists(st.lists(st.sampled_from("abcdefg"), max_size=6), max_size=6))
def test_each_shortlisted_story_is_in_exactly_one_thread_of_at_most_four(groups):
    threads = threaded([Thread.of(group) for group in groups], stories("abcdefg"))

    assert sorted(article for each in threads for article in each.articles) == list("abcdefg")
    assert all(1 <= len(each.articles) <= 4 for each in threads)


def test_the_thesis_is_written_knowing_of_a_pair_that_has_no_note():
    week = Week(3)
    week.pair("Alder", "Cedar", "")
    week.play()

    [told] = [row for row in week.model.prompts(ProposeThesis)[0].splitlines() if "curator paired" in row]
    assert [week.id(name) in told for name in ("Alder", "Birch", "Cedar")] == [True, False, True]
