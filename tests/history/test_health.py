"""Each alarm is tried on a week that was really played, by a model that has that one fault."""

import datetime as dt
import random

import pytest

from masthead.adapters.models.extractive import Extractive
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.history.alarms import ALARMS, WINDOW, readings
from masthead.domain.history.drift import drift
from masthead.domain.history.echoes import echoes
from masthead.domain.history.summarising import summary_of
from masthead.domain.history.summary import IssueSummary, MemberSummary, Share
from masthead.domain.llm.choice import models_for
from masthead.prompts.debate.disputes import Argue
from masthead.prompts.debate.takes import TakeSides
from masthead.prompts.debate.thesis import Respond
from masthead.prompts.evaluation.verdict import Judge
from masthead.prompts.evidence.paragraph import CheckFacts
from masthead.prompts.issue.audit import RunAudit
from masthead.steps.history.health import health_report
from tests.support.llm import scripted
from tests.support.season import ARGUING, Season, verdict
from tests.support.week import SATURDAY, document, shipped

PANEL = shipped("starter")
STORIES = 14


def by(member, fault):
    return {Judge: lambda q: fault(q) if q.member.id == member else verdict(q)}


def twin(question):
    """The strategist's own words, and always the practitioner's act."""
    theirs = verdict(Judge(**vars(question) | {"member": PANEL.member("practitioner")}))
    return theirs | {"assessment": verdict(question)["assessment"]}


def all_in(question):
    takes = [
        {"article": story, "line": "Fine by me.", "position": "in", "confidence": 70} for story in question.sources
    ]
    return ARGUING[TakeSides](question) | {"takes": takes}


FAULTS = [
    ("scoring_drift", by("strategist", lambda q: verdict(q, "STRONG_PICK"))),
    ("consensus_gaming", {TakeSides: all_in}),
    ("rubber_stamp", {Respond: lambda q: scripted.SOUND[Respond](q) | {"stance": "endorse"}}),
    ("hallucination", by("strategist", lambda q: verdict(q, assessment="Churn fell by 73%. " * 30))),
    (
        "hallucination",
        {CheckFacts: lambda q: scripted.fact_check(q, {s.text: "It does not say so." for s in q.sentences})},
    ),
    ("leaky_independence", {Judge: lambda q: verdict(q, assessment=scripted.ASSESSMENT)}),
    ("idle_reviewer", {RunAudit: lambda q: scripted.findings()}),
    ("persona_collapse", by("strategist", twin)),
    ("confidence_inflation", by("strategist", lambda q: verdict(q, confidence=89))),
    ("challenge_theatre", {Argue: scripted.argument}),
]


@pytest.fixture(scope="module")
def healthy():
    season = Season(STORIES, ARGUING, panel=PANEL)
    return season, season.weeks(4)


def test_a_healthy_history_trips_no_alarm(healthy):
    _, records = healthy
    for record in records[2:]:
        assert [(reading.name, reading.state) for reading in record.health] == [(a.name, "ok") for a in ALARMS]


def test_with_too_little_history_every_alarm_says_so(healthy):
    _, records = healthy
    assert [reading.state for reading in records[1].health] == ["too_little_history"] * 9
    assert records[1].health[0].figure == "Needs 3 issues made with a language model, and has 2."


@pytest.mark.parametrize(("name", "script"), FAULTS, ids=[name for name, _ in FAULTS])
def test_an_alarm_fires_on_its_fault_with_a_figure_and_a_cure(healthy, name, script):
    [faulty] = Season(STORIES, ARGUING | script, panel=PANEL).weeks(1)
    health = readings([*map(summary_of, healthy[1]), *[summary_of(faulty)] * WINDOW], PANEL)
    [reading] = (reading for reading in health if reading.name == name)
    assert reading.state == "alarm"
    assert any(map(str.isdigit, reading.figure))
    assert reading.cure


def test_an_alarm_clears_once_its_fault_is_cured(healthy):
    sound = summary_of(healthy[1][0])
    stamped = sound.model_copy(update={"push_backs": Share(part=0, whole=3)})

    def state(issues):
        return next(reading.state for reading in readings(issues, PANEL) if reading.name == "rubber_stamp")

    assert state([stamped] * 10) == "alarm"
    assert state([stamped] * 10 + [sound] * 2) == "ok"


def test_weeks_too_thin_to_measure_raise_no_alarm_about_scores():
    health = {reading.name: reading.state for reading in Season(1, panel=PANEL).weeks(3)[-1].health}
    assert {health[name] for name in ("scoring_drift", "persona_collapse", "rubber_stamp")} == {"too_little_history"}


def test_the_extractive_model_raises_no_alarm_about_a_debate_that_nobody_held():
    season = Season(2, panel=PANEL)
    season.model, season.models = Extractive(), models_for(PANEL, "extractive")
    for _ in range(3):
        season.turn().mark("Alder", "up")
        record = season.play()
    assert [reading.state for reading in record.health] == ["too_little_history"] * 9


def test_members_and_feeds_are_credited_with_what_was_printed(healthy):
    season, records = healthy
    found = health_report(season.context, PANEL)
    printed = [(record, article) for record in records for article in {p.article for p in record.plan.printed}]
    backed = sum(v.backs for r, article in printed for v in r.verdicts_on[article] if v.member == "contrarian")
    assert next(m.printed for m in found.members if m.member == "contrarian") == Share(part=backed, whole=len(printed))
    assert [feed.pooled for feed in found.feeds] == [4] * STORIES
    assert sum(feed.printed for feed in found.feeds) == len(printed)
    assert found.feeds[0].printed > found.feeds[-1].printed


def scored(strong, confidence=70, verdicts=100):
    share = Share(part=strong, whole=verdicts)
    member = MemberSummary(strong=share, backed=share, invented=Share(), confidence=confidence)
    return IssueSummary(date=dt.date(2026, 1, 1), frozen_at=SATURDAY, members={"one": member})


def test_a_slow_creep_is_a_drift():
    found = drift("one", [scored(8 + 2 * week, 68 + week) for week in range(12)])
    assert found.too_generous
    assert found.too_sure


def test_a_drift_older_than_the_memory_is_still_one():
    found = drift("one", [scored(45, 93)] * 12)
    assert found.too_generous
    assert found.too_sure


def test_growing_stricter_is_no_drift():
    found = drift("one", [scored(30, 85)] * 4 + [scored(5, 60)] * 2)
    assert not found.too_generous
    assert not found.too_sure


@pytest.mark.parametrize("pool", [10, 30, 120])
def test_chance_alone_is_seldom_a_drift(pool):
    chance = random.Random(pool)

    def history():
        return [scored(sum(chance.random() < 0.12 for _ in range(pool)), verdicts=pool) for _ in range(6)]

    assert sum(drift("one", history()).too_generous for _ in range(200)) <= 2


def echoed(article, *assessments):
    verdicts = [
        Verdict(article="a", member=judge.id, act="SKIP", stated_confidence=70, confidence=70, assessment=text)
        for judge, text in zip(PANEL.judges, assessments, strict=False)
    ]
    return echoes(verdicts, article, PANEL)


def test_quoting_the_same_passage_is_no_leak():
    article = document("Oak")
    assert echoed(article, f"It says: {article.text}", f"Consider: {article.text}") == [False, False]


@pytest.mark.parametrize(
    ("wording", "leak"),
    [("As the {} said, it is thin.", True), ("I agree with the {}.", True), ("The {} would object.", False)],
)
def test_knowing_another_members_view_is_a_leak_and_guessing_it_is_not(wording, leak):
    assert echoed(document("Oak"), wording.format(PANEL.judges[1].name)) == [leak]
