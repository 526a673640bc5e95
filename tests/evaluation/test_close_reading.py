"""Two readings: the whole pool on a cheap model, and what could reach the shortlist on a strong one."""

import pytest

from masthead.domain.evaluation.contenders import contenders
from masthead.domain.evaluation.shortlist import shortlist
from masthead.domain.history.close_readings import close_readings
from masthead.domain.history.summary import IssueSummary, Share
from masthead.domain.panel.panel import Panel, Scoring
from masthead.prompts.evaluation.verdict import Judge, JudgeFirst
from masthead.render.record.data import record_data
from masthead.steps.evaluation.close_reading import close_reading
from masthead.steps.history.health import health_report
from tests.evaluation.test_shortlist import source, verdicts
from tests.support.llm.scripted import CUT_OFF, judgment
from tests.support.week import SATURDAY, Week, shipped


def with_seats(seats):
    return Panel(**dict(shipped()) | {"scoring": Scoring(seats=seats, lone_seats=0)})


def readings(first, close, articles=1, **options):
    def answer(question):
        return first if isinstance(question, JudgeFirst) else close

    return Week(articles, {Judge: answer}, preset="claude", **options)


def test_the_curators_stories_come_first_then_lone_finds_then_contested_then_the_best():
    panel = with_seats(3)
    calls = {"noted": "------", "skipped": "------", "lone": "S-----", "contested": "RX----", "good": "RRR---"}
    calls |= dict.fromkeys(("best1", "best2", "best3"), "SSSSS-")
    sources = {name: source(name, note="Look." if name == "noted" else "") for name in calls}
    given = {name: verdicts(letters, 90, name) for name, letters in calls.items()}

    chosen = contenders(sources, given, panel, shortlist(sources, given, panel))

    assert chosen.articles == ("noted", "best1", "best2", "best3", "lone", "contested")
    assert (chosen.passed_over, chosen.near_the_cut) == (1, ("lone", "contested"))


def test_close_verdicts_replace_the_first_and_the_record_keeps_both():
    week = readings(judgment("STRONG_PICK"), judgment("CONDITIONAL"), articles=6, panel=with_seats(2))
    record = week.play()

    assert len(week.model.asked(JudgeFirst)) == len(record.verdicts) == 6 * 6
    assert [verdict.act for verdict in record.verdicts if verdict.close] == ["CONDITIONAL"] * 4 * 6
    assert [verdict["act"] for verdict in record_data(record)["first_verdicts"]] == ["STRONG_PICK"] * 4 * 6
    assert set(record.shortlist.articles) < set(record.contenders.articles)  # the others' scores are now higher


def test_health_says_how_often_a_close_reading_overturns_a_first():
    def answer(question):
        changes_its_mind = question.member.id == "closer" and not isinstance(question, JudgeFirst)
        return judgment("CONDITIONAL" if changes_its_mind else "RECOMMEND")

    week = Week(2, {Judge: answer}, preset="claude")
    week.play()
    assert health_report(week.context, week.panel).close_readings.overturned == Share(part=2, whole=12)


@pytest.mark.parametrize(("weeks", "near", "too_tight"), [(2, 2, True), (2, 1, False), (1, 4, False)])
def test_the_cut_is_called_too_tight_when_enough_picks_come_from_near_it(weeks, near, too_tight):
    shares = {"overturned": Share(whole=180), "near_the_cut": Share(part=near, whole=8)}
    issue = IssueSummary(date=SATURDAY.date(), frozen_at=SATURDAY, **shares)
    assert bool(close_readings([issue] * weeks).cure) is too_tight


def test_a_close_reading_sees_nothing_of_the_first():
    week = readings(judgment(angle="A first thought."), judgment())
    week.play()

    assert sorted(week.model.prompts(Judge)) == sorted(2 * week.model.prompts(JudgeFirst))


def test_a_close_reading_that_fails_leaves_the_first_verdict_standing():
    record = readings(judgment("STRONG_PICK"), CUT_OFF).play()

    assert {verdict.act for verdict in record.verdicts} == {"STRONG_PICK"}
    assert (record.absences, record.first_verdicts) == ([], [])
    assert "close_reading" in [default.stage for default in record.defaults]


def test_a_close_reading_makes_good_a_missing_first_verdict():
    def answer(question):
        return CUT_OFF if isinstance(question, JudgeFirst) and question.member.id == "closer" else None

    record = Week(1, {Judge: answer}, preset="claude").play()

    assert (len(record.verdicts), len(record.first_verdicts), record.absences) == (6, 5, [])


def test_a_close_reading_that_is_repeated_keeps_the_first_verdicts():
    week = readings(judgment("STRONG_PICK"), judgment("CONDITIONAL"))
    week.play()
    run_store = week.context.runs.open(week.run_id)
    run_store.shortlist.delete()

    close_reading(week.context, week.run_id)

    assert {verdict.act for verdict in run_store.first_verdicts.values()} == {"STRONG_PICK"}


@pytest.mark.parametrize("preset", ["thorough", "thrifty"])
def test_the_other_presets_read_once(preset):
    week = Week(1, preset=preset)

    assert (week.play().contenders, len(week.model.asked(Judge))) == (None, 6)
