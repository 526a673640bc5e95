"""The same theme, thesis or story does not come round week after week."""

import datetime as dt

import pytest

from masthead.domain.articles.documents import Block
from masthead.domain.ingest.updates import Update
from masthead.domain.panel.sections import SectionSetting
from masthead.prompts.debate.thesis import ProposeThesis
from masthead.prompts.evaluation.verdict import Judge, SurveyPool
from masthead.prompts.ingest.classify import Classify
from masthead.prompts.issue.plan import PlanIssue
from masthead.steps.ingest.writing import write
from tests.support.llm import scripted
from tests.support.season import Season, described, themed, tree, verdict
from tests.support.week import TREES, document, shipped

HYPE = "Agents do everything"
SEATS = 5
SOBER = TREES[SEATS : SEATS + 4]  # the stories before them are enough to fill the shortlist


def panel_with(**rules):
    panel = shipped("starter")
    return panel.model_copy(update={"rules": panel.rules.model_copy(update=rules)})


def hyped(script=None, **rules):
    """The feeds and the model both favour one theme. Each sober story has one backer, and a pillar to itself."""

    def judge(question):
        if tree(question.document) not in SOBER:
            return verdict(question, "STRONG_PICK")
        return verdict(question, "RECOMMEND" if question.member == question.panel.scorers[0] else "SKIP")

    def pillar(question):
        name = tree(question.document)
        return question.panel.pillars[1 + SOBER.index(name) if name in SOBER else 0].name

    survey = themed(lambda source: tree(source) if tree(source) in SOBER else HYPE)
    favouring = {Judge: judge, Classify: described(pillar=pillar), SurveyPool: survey}
    panel = panel_with(disputes=0, **rules)
    panel = panel.model_copy(update={"scoring": panel.scoring.model_copy(update={"seats": SEATS})})
    return Season(SEATS + len(SOBER), favouring | (script or {}), panel=panel)


def lead(record):
    return record.survey.theme(record.sources[record.plan.picks[0].article])


def test_a_hyped_theme_leads_one_issue_in_three_and_every_backed_pillar_is_heard():
    records = hyped().weeks(8)
    assert [lead(record) == HYPE for record in records] == [True, False, False, True, False, False, True, False]
    heard = {record.sources[article].pillar for record in records for article in record.shortlist.articles}
    assert heard == {pillar.name for pillar in shipped("starter").pillars[: 1 + len(SOBER)]}


def test_with_freshness_off_it_leads_all_eight():
    assert [lead(record) for record in hyped(freshness=False).weeks(8)] == [HYPE] * 8


def test_a_tired_theme_does_not_lead_by_filling_the_issue():
    record = hyped(deep_dives=1, reading_stack=1).weeks(2)[1]
    assert lead(record) != HYPE
    assert [seat.reason for seat in record.shortlist.seats] == ["score"] * 2 + ["fresh"] * 3


def test_one_theme_cannot_fill_the_shortlist_and_so_cut_the_issue_short():
    [record] = hyped(deep_dives=1, reading_stack=3).weeks(1)
    assert len(record.plan.picks) == 4
    assert [seat.reason for seat in record.shortlist.seats] == ["score"] * 2 + ["variety"] * 3


def test_one_publisher_cannot_fill_the_shortlist_either():
    season = hyped({SurveyPool: themed(tree)}, deep_dives=1, reading_stack=3)
    season.articles = 0
    season.turn()
    for name in TREES[: SEATS + len(SOBER)]:
        season.add(document(name, publisher=None if name in SOBER else "The Daily Hype"))
    assert len(season.play().plan.picks) == 4


def test_a_tired_theme_is_known_in_any_letter_case():
    season = hyped()
    season.weeks(1)
    season.model.script[SurveyPool] = themed(lambda source: tree(source) if tree(source) in SOBER else HYPE.upper())
    assert lead(season.weeks(1)[0]) in SOBER
    assert HYPE in season.model.asked(SurveyPool)[-1].known_themes


def test_a_tired_theme_under_a_new_name_is_known_by_what_its_stories_are_about():
    season = hyped()
    [first] = season.weeks(1)
    season.model.script[SurveyPool] = themed(lambda source: tree(source) if tree(source) in SOBER else "Robots at work")
    assert lead(season.weeks(1)[0]) in SOBER
    assert first.sources[first.plan.picks[0].article].title in season.model.prompts(SurveyPool)[-1]


def test_a_tired_theme_leads_when_the_curator_marks_it_up():
    season = hyped()
    season.weeks(1)
    season.turn().mark("Elm", "up")
    assert season.play().plan.picks[0].article == season.stories["Elm"].id


def test_a_tired_theme_leads_when_it_is_breaking():
    records = hyped({Classify: described(urgency=lambda question: "breaking")}).weeks(2)
    assert [lead(record) for record in records] == [HYPE, HYPE]


def test_a_pillar_left_out_for_three_issues_gets_a_seat_if_it_has_a_backed_article():
    season = hyped({SurveyPool: themed(lambda source: source.title)})
    classify = season.model.script[Classify]
    season.model.script[Classify] = lambda q: (
        classify(q) | {"urgency": "breaking"}
    )  # all may lead, so only pillars help
    judge = season.model.script[Judge]
    season.model.script[Judge] = lambda q: verdict(q, "CONDITIONAL") if tree(q.document) == SOBER[0] else judge(q)
    kept = [
        {tree(record.sources[seat.article]) for seat in record.shortlist.seats if seat.reason == "pillar"}
        for record in season.weeks(4)
    ]
    assert kept == [set(), set(), set(), set(SOBER[1:])]


@pytest.mark.parametrize("freshness", [True, False])
def test_a_thesis_that_repeats_a_recent_one_is_sent_back(freshness):
    season = Season(4, {ProposeThesis: scripted.SOUND[ProposeThesis]}, panel=panel_with(freshness=freshness))
    first, second = season.weeks(2)
    assert first.draft.thesis == scripted.THESIS
    assert second.draft.thesis == (None if freshness else scripted.THESIS)
    assert ("repeats a recent thesis" in season.model.prompts(ProposeThesis)[-1]) == freshness


def test_a_marked_up_story_does_not_run_twice():
    season = Season(4, panel=shipped("starter"))
    season.turn().mark("Alder", "up")
    alder = season.stories["Alder"].id
    assert alder in {pick.article for pick in season.play().plan.picks}
    assert season.weeks(1)[0].exits[alder] == "printed"


@pytest.mark.parametrize("weeks_later", [1, 30])
def test_a_reprint_of_a_printed_story_does_not_run(weeks_later):
    season = Season(3, panel=shipped("starter"))
    sentences = tuple(f"The {name} team moved its renewal calls to the spring." for name in TREES)

    def arrives(name):
        article = season.add(season.story(name).model_copy(update={"blocks": (Block(sentences=sentences),)}))
        text = season.context.documents.get(article.document)
        write(season.context, [Update(article, text, is_news=True)], season.present.date())
        season.stories[name] = article
        season.mark(name, "up")
        return article.id

    season.turn()
    original = arrives("Oak")
    assert original in {pick.article for pick in season.play().plan.picks}
    season.turn(days=dt.timedelta(weeks=weeks_later).days)
    reprint = arrives("Yew")
    assert season.play().exits[reprint] == "printed"


def test_no_story_leaves_its_topical_section_to_give_the_issue_a_fresh_lead():
    sections = [SectionSetting(key=key, title=key, about=key) for key in ("agents", "others")]
    season = hyped()
    season.panel = season.panel.model_copy(update={"sections": tuple(sections), "columns": ()})
    season.model.script[PlanIssue] = lambda question: scripted.issue_plan(
        question, ("agents", season.stories["Alder"].id), ("others", season.stories[SOBER[0]].id)
    )
    second = season.weeks(2)[1]
    assert second.run.memory.tired_themes == (HYPE,)
    assert [(p.section, tree(second.sources[p.article])) for p in second.plan.picks] == [
        ("agents", "Alder"),
        ("others", SOBER[0]),
    ]
