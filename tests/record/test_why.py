import datetime as dt

import pytest

from masthead.domain.articles.article import Article, Classification
from masthead.domain.articles.marks import Signal
from masthead.domain.evaluation.shortlist import Seat, Shortlist, score
from masthead.domain.record.why import why_no_seat
from masthead.domain.runs.run import Departure
from masthead.steps.context import Context
from masthead.steps.record.why import why
from tests.support.records import AGENTS, DEDUPE, NOW, SEATS, USAGE, WEBINAR, week

RECORD = week()
DAY = dt.timedelta(days=1)


@pytest.fixture
def context(table):
    return Context(table=table, model=None, now=lambda: NOW + 6 * DAY)


def article(name, relevance=8, **fields):
    found = Classification(relevance=relevance, model="m") if relevance else None
    usual = {"first_seen": NOW - DAY, "story": name, "document": "d", "classification": found}
    return Article(id=name, url=f"https://news.example/{name}", title=name, publisher="P", **usual | fields)


def store_run(context, *, exits=(), pool=True, stages=("shortlist", "takes", "challenge", "plan"), **state):
    state = RECORD.state.model_copy(update=state)
    context.runs.states.put(state, state.id)
    run_store = context.runs.open(state.id)
    run_store.frozen.put(RECORD.run)
    for name, reason in dict(exits).items():
        run_store.departures.put(Departure(exit=reason), name)
    for source in RECORD.sources.values() if pool else ():
        run_store.pool.put(source, source.id)
    for repository, values in ((run_store.verdicts, RECORD.verdicts), (run_store.absences, RECORD.absences)):
        for value in values:
            repository.put(value, f"{value.member}#{value.article}")
    for stage in stages:
        getattr(run_store, stage).put(getattr(RECORD, stage))


def explain(context, subject):
    context.articles.save(subject)
    return why(context, subject, lambda: RECORD.run.panel)


def lines(explanation, heading):
    return next(topic.lines for topic in explanation.topics if topic.heading == heading)


@pytest.mark.parametrize(
    ("story", "answer"),
    [
        (SEATS, "In the issue of 2026-12-19: Deep dive (the lead). It has the week's best data."),
        (AGENTS, "In the issue of 2026-12-19: Contrarian corner."),
        (DEDUPE, "Shortlisted, and left out of the issue. Other stories were preferred."),
        (
            WEBINAR,
            "Read by the panel, and not shortlisted. Every member skipped it.",
        ),
    ],
)
def test_the_answer_names_how_far_a_story_got(context, story, answer):
    store_run(context)
    assert explain(context, article(story)).answer == answer


def test_the_members_speak_for_themselves(context):
    store_run(context)
    explanation = explain(context, article(SEATS))
    verdicts = lines(explanation, "First verdicts")
    assert verdicts[0].startswith("Builder (strong pick, confidence 80): As the builder I weighed")
    assert verdicts[-1].startswith("Closer (objection, confidence 80): As the closer I weighed")
    assert "Closer (against, stood): UNCHECKED reply" in lines(explanation, "Dispute, unresolved")
    assert lines(explanation, "Score")[0].endswith("+ 10 (Contested) = 45")


def test_a_missing_verdict_is_an_absence_and_not_a_skip(context):
    store_run(context)
    assert lines(explain(context, article(DEDUPE)), "First verdicts")[-1] == "Closer (absent): The reply was cut off."


def test_the_curators_note_is_answered(context):
    store_run(context)
    assert lines(explain(context, article(USAGE)), "Your mark") == [
        "Marked up.",
        "Note: underrated",
        "Followed: It runs as a deep dive.",
    ]


@pytest.mark.parametrize("seen_by_a_run", [True, False])
@pytest.mark.parametrize(
    ("reason", "fields", "words"),
    [
        ("backlog", {"backlog": True, "relevance": None}, "it is backlog"),
        ("off_topic", {"relevance": 3}, "relevance is 3 of 10, and the panel reads what has 5 or more"),
        ("no_text", {"document": None}, "gave any text"),
        ("unclassified", {"relevance": None, "unclassified": "The model refused."}, "(The model refused)"),
    ],
)
def test_an_article_that_never_reached_the_panel_is_told_why(context, reason, fields, words, seen_by_a_run):
    if seen_by_a_run:
        store_run(context, exits={"other": reason})
    assert words in explain(context, article("other", **fields)).answer


def test_a_copy_shares_the_fate_of_its_story(context):
    store_run(context, exits={"reprint": "copy"})
    answer = explain(context, article("reprint", story=SEATS)).answer
    assert answer.startswith("This is a copy, and counts as Pricing Notes’s “Seat pricing")
    assert "Deep dive" in answer


def test_a_story_that_was_printed_before_is_traced_to_its_issue(context):
    store_run(context, stories=(SEATS,))
    store_run(context, id="next", date=NOW.date() + 7 * DAY, pool=False, exits={SEATS: "printed"})
    assert explain(context, article(SEATS)).answer.startswith("In the issue of 2026-12-19")


def test_a_run_that_stopped_answers_if_the_issue_has_no_other(context):
    store_run(context, id="again", counter=2, stages=(), status="failed", error="The budget is spent.")
    explanation = explain(context, article(SEATS))
    assert explanation.answer == "In the pool. The run has not made its shortlist yet."
    assert lines(explanation, "Run") == ["again, stopped. The budget is spent."]


def test_a_mark_made_after_the_freeze_is_said_to_be_late(context):
    store_run(context)
    context.marks.record(Signal(article=WEBINAR, origin="cli", at=NOW + DAY, vote="up"))
    [line] = lines(explain(context, article(WEBINAR)), "Your mark")
    assert line.startswith("You marked it up after this run began")


@pytest.mark.parametrize("at", [NOW + DAY, RECORD.state.frozen_at])
def test_a_note_that_the_run_did_not_see_is_shown_whatever_its_time(context, at):
    store_run(context)
    context.marks.record(Signal(article=WEBINAR, origin="cli", at=at, note="Ask who paid."))
    late, note = lines(explain(context, article(WEBINAR)), "Your mark")
    assert ("after this run began" in late, note) == (True, "Note: Ask who paid.")


@pytest.mark.parametrize(
    ("fields", "vote", "words"),
    [
        ({}, None, "in the pool for the next one"),
        ({"relevance": None}, None, "not been classified yet"),
        ({}, "down", "you marked it down"),
        ({"first_seen": NOW - 40 * DAY}, None, "first seen on 2026-11-09"),
        ({"first_seen": NOW - 40 * DAY, "backlog": True}, "up", "in the pool for the next one"),
    ],
)
def test_an_article_that_no_run_has_seen_gets_the_next_runs_rules(context, fields, vote, words):
    store_run(context)
    if vote:
        context.marks.record(Signal(article="new", origin="cli", at=NOW + DAY, vote=vote))
    assert words in explain(context, article("new", **{"first_seen": NOW + DAY} | fields)).answer


def test_no_partition_of_a_run_is_read_whole(context, table):
    class Watched:
        get, swap, put = table.get, table.swap, table.put

        def query(self, partition, start, end):
            assert not partition.startswith("run#")
            return table.query(partition, start, end)

    store_run(context)
    assert "Deep dive" in explain(Context(table=Watched(), model=None), article(SEATS)).answer


def test_a_story_that_was_backed_and_outscored_is_told_the_score_that_it_needed():
    record = week()
    best = Shortlist(
        seats=(Seat(score=score(record.sources[SEATS], record.verdicts_on[SEATS], record.run.panel), reason="score"),)
    )
    reason = why_no_seat(record.sources[DEDUPE], record.verdicts_on[DEDUPE], best, record.run.panel)
    assert reason == "1 of 3 verdicts backed it. It scored 27; the last seat given by score took 45."
