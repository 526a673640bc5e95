from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from masthead.domain.curation.marks import Mark
from masthead.domain.evaluation.survey import Survey
from masthead.domain.issue.picks import running_order
from masthead.domain.llm.choice import models_for
from masthead.domain.runs.run import Run, Source
from masthead.prompts.evaluation.verdict import Judge
from masthead.prompts.issue.piece import ChoosePicks
from tests.support.llm.scripted import CUT_OFF, SOUND, judgment
from tests.support.week import SATURDAY, Week, shipped

RUN = Run(id="r", date=SATURDAY.date(), question="?", panel=shipped(), models=models_for(shipped(), "claude"))
stories = st.lists(st.tuples(st.sampled_from("abcdef"), st.sampled_from("uvwxyz"), st.booleans()), max_size=15)


def choose(entries):
    """Each entry is a theme, a publisher and whether it is marked up."""
    sources = {
        str(n): Source(id=str(n), document="", title="", publisher=publisher, mark=Mark(vote="up" if up else None))
        for n, (_, publisher, up) in enumerate(entries)
    }
    chosen, left_out = running_order(
        list(sources.values()), Survey(themes={str(n): e[0] for n, e in enumerate(entries)}), RUN
    )
    assert sorted([*chosen, *left_out]) == sorted(sources)
    return [entries[int(article)] for article in chosen]


@given(stories)
def test_five_picks_are_the_curators_or_all_when_they_marked_fewer(entries):
    chosen = choose(entries)
    assert len(chosen) <= 8
    assert sum(up for *_, up in chosen) >= min(5, sum(up for *_, up in entries))


@given(stories)
def test_no_pick_of_the_panels_is_a_third_from_its_theme_or_publisher(entries):
    chosen = choose(entries)
    shares = Counter(key for theme, publisher, _ in chosen for key in (theme, publisher))
    assert all(shares[theme] <= 2 and shares[publisher] <= 2 for theme, publisher, up in chosen if not up)


def test_the_curators_picks_count_toward_the_caps_but_are_never_removed_by_them():
    assert choose([("a", "u", False), *[("a", "v", True)] * 3]) == [("a", "v", True)] * 3


def test_the_editors_order_is_followed():
    def reverse(question):
        return SOUND[ChoosePicks](question) | {"picks": SOUND[ChoosePicks](question)["picks"][::-1]}

    record = Week(8, {ChoosePicks: reverse}).play()
    assert [pick.article for pick in record.plan.picks] == record.shortlist.articles[::-1]
    assert [pick.section for pick in record.plan.picks] == ["deep_dive"] * 3 + ["reading_stack"] * 5


def test_an_unusable_choice_falls_back_to_the_shortlists_order_and_the_record_says_so():
    record = Week(10, {ChoosePicks: lambda question: CUT_OFF}).play()

    assert [pick.article for pick in record.plan.picks] == record.shortlist.articles[:8]
    assert [default.what for default in record.defaults] == ["The picks follow the shortlist's order."]


def test_the_columns_come_from_outside_the_eight_where_the_shortlist_allows():
    picks = Week(10).play().plan

    assert [column.section for column in picks.columns] == ["contrarian_corner", "stack"]
    assert len({pick.article for pick in picks.printed}) == 10


def test_a_story_that_every_member_skipped_does_not_pad_a_thin_week():
    week = Week(3, {Judge: lambda question: "Alder" in question.document.title and judgment("SKIP")})

    assert week.id("Alder") not in [pick.article for pick in week.play().plan.printed]


def test_each_note_reaches_the_verdicts_and_is_answered():
    week = Week(2)
    week.mark("Alder", "up", "underrated")
    record = week.play()

    assert sum("<note>underrated</note>" in prompt for prompt in week.model.prompts(Judge)) == 6
    assert [(note.article, note.followed) for note in record.plan.notes] == [(week.id("Alder"), True)]
