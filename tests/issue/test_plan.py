from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from masthead.domain.articles.marks import Mark
from masthead.domain.evaluation.survey import Survey
from masthead.domain.issue.choosing import Candidates, held_to_the_rules
from masthead.domain.issue.plan import PlannedPiece
from masthead.domain.llm.choice import models_for
from masthead.domain.panel.sections import SectionSetting
from masthead.domain.runs.run import Run, Source
from masthead.prompts.evaluation.verdict import Judge
from masthead.prompts.issue.plan import PlanIssue
from tests.support.llm.scripted import CUT_OFF, issue_plan, judgment, objection
from tests.support.week import SATURDAY, Week, document, shipped

RUN = Run(id="r", date=SATURDAY.date(), question="?", panel=shipped(), models=models_for(shipped(), "claude"))
stories = st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("uvwxyz"), st.booleans()), max_size=15)


def choose(entries):
    """Each entry is a theme, a publisher and whether it is marked up. The first eight are planned, one to a piece."""
    sources = {
        str(n): Source(id=str(n), document="", title="", publisher=publisher, mark=Mark(vote="up" if up else None))
        for n, (_, publisher, up) in enumerate(entries)
    }
    survey = Survey(themes={str(n): entry[0] for n, entry in enumerate(entries)})
    places = [shipped().section("deep_dive")] * 3 + [shipped().section("reading_stack")] * 5
    planned = [PlannedPiece.of(section, [article]) for section, article in zip(places, sources, strict=False)]
    order = held_to_the_rules(planned, Candidates(sources, dict.fromkeys(sources, ()), survey, RUN))
    return [entries[int(article)] for article in order.articles]


@given(stories)
def test_five_stories_are_the_curators_or_all_when_they_marked_fewer(entries):
    chosen = choose(entries)
    assert len(chosen) <= 8
    assert sum(up for *_, up in chosen) >= min(5, sum(up for *_, up in entries))


@given(stories)
def test_no_piece_of_the_panels_is_a_third_from_its_theme_or_publisher(entries):
    shares = Counter(key for theme, publisher, up in choose(entries) if not up for key in (theme, publisher))
    assert max(shares.values(), default=0) <= 2


def test_the_curators_stories_are_neither_capped_nor_counted():
    entries = [*[("a", "v", True)] * 3, ("a", "v", False), ("a", "v", False)]
    assert choose(entries) == entries


def test_the_moderators_plan_is_followed_and_a_short_one_is_not_padded():
    week = Week(6)
    elm, alder, birch = (week.id(name) for name in ("Elm", "Alder", "Birch"))
    week.model.script[PlanIssue] = lambda q: issue_plan(q, ("deep_dive", elm, alder), ("reading_stack", birch))
    plan = week.play().plan

    assert [(p.section, p.articles) for p in plan.pieces] == [("deep_dive", (elm, alder)), ("reading_stack", (birch,))]
    assert [pick.article for pick in plan.picks] == [elm, alder, birch]
    assert len(plan.left_out) == 3


def test_a_plan_that_breaks_a_cap_is_sent_back_once_with_the_reason():
    week = Week(0, {PlanIssue: lambda q: issue_plan(q, *(("deep_dive", a) for a in q.candidates.sources))})
    for name in ("Alder", "Birch", "Cedar"):
        week.add(document(name, publisher="One Journal"))
    record = week.play()

    _, second = week.model.prompts(PlanIssue)
    assert "already has its share from One Journal" in second
    assert len(record.plan.pieces) == 2
    assert list(record.plan.left_out.values()) == [
        "The issue already has its share from One Journal (the rule per_publisher)."
    ]


def test_with_no_usable_plan_the_threads_fill_the_sections_and_the_record_says_so():
    record = Week(10, {PlanIssue: lambda question: CUT_OFF}).play()

    assert [pick.article for pick in record.plan.picks] == record.shortlist.articles[:8]
    assert [column.section for column in record.plan.columns] == ["contrarian_corner", "stack"]
    assert [default.what for default in record.defaults] == ["The pieces follow the order of the threads."]


def test_nothing_is_filled_with_a_story_that_more_members_objected_to_than_backed():
    def judge(question):
        return "Alder" in question.document.title and question.member.id != "builder" and objection()

    week = Week(3, {Judge: judge, PlanIssue: lambda question: CUT_OFF})
    assert week.id("Alder") not in week.play().plan.articles


def test_a_story_that_every_member_skipped_does_not_pad_a_thin_week():
    week = Week(3, {Judge: lambda question: "Alder" in question.document.title and judgment("SKIP")})

    assert week.id("Alder") not in week.play().plan.articles


def test_a_marked_story_that_is_left_out_is_named():
    week = Week(9)
    for source in ("Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak"):
        week.mark(source, "up")
    record = week.play()

    [(source, reason)] = record.marked_and_left_out
    assert source.id not in record.plan.articles
    assert reason


def test_the_curators_own_sections_take_the_usual_ones_place():
    sections = (SectionSetting(key="tools", title="Tools", most=2), SectionSetting(key="jobs", title="Jobs", most=1))
    record = Week(4, panel=shipped().model_copy(update={"sections": sections, "columns": ()})).play()

    assert [section.title for section in record.draft.sections if section.is_story] == ["Tools", "Tools", "Jobs"]


def test_each_note_reaches_the_verdicts_and_is_answered():
    week = Week(2)
    week.mark("Alder", "up", "underrated")
    record = week.play()

    assert sum("<note>underrated</note>" in prompt for prompt in week.model.prompts(Judge)) == 6
    assert [(note.article, note.followed) for note in record.plan.notes] == [(week.id("Alder"), True)]


def test_the_planner_reads_the_stories_in_full():
    week = Week(2)
    week.play()

    [prompt] = week.model.prompts(PlanIssue)
    assert prompt.count("A follow-up study is planned for next spring.") == 2
