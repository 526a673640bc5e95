"""Two readings: the whole pool on a cheap model, and what could reach the shortlist on a strong one."""

import pytest

from masthead.domain.evaluation.contenders import contenders
from masthead.domain.evaluation.shortlist import shortlist
from masthead.domain.panel.panel import Panel, Scoring
from masthead.prompts.evaluation.verdict import Judge, JudgeFirst
from masthead.render.record.data import record_data
from masthead.steps.evaluation.close_reading import close_reading
from tests.evaluation.test_shortlist import source, verdicts
from tests.support.llm.scripted import CUT_OFF, judgment
from tests.support.week import Week, shipped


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
