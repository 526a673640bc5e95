import datetime as dt
import json

import pytest
from typer.testing import CliRunner

from masthead import wiring
from masthead.cli.app import build
from masthead.domain.articles.marks import Mark
from masthead.settings import Settings
from masthead.steps.articles.listing import this_week
from masthead.steps.curation.marks import pair_articles, partners_of, replace_mark
from tests.support.week import SATURDAY, Week, document

ALDER, BIRCH = document("Alder").url, document("Birch").url


@pytest.fixture
def week(tmp_path, monkeypatch):
    monkeypatch.setenv("MASTHEAD_HOME", str(tmp_path))
    week = Week(2, table=wiring.table(Settings()))
    week.add(document("Cedar"), first_seen=dt.datetime(2026, 12, 15, tzinfo=dt.UTC))
    week.add(document("Elm"), backlog=True)
    return week


def masthead(*arguments):
    return CliRunner().invoke(build(), arguments)


def listed(*arguments):
    return {row["title"].split()[1]: row for row in json.loads(masthead(*arguments, "--json").stdout)}


def test_the_filters_on_articles(week):
    week.mark("Alder", None, "a note is a mark too")
    assert (
        listed("articles").keys() == listed("articles", "--since", "2026-12-15").keys() == {"Alder", "Birch", "Cedar"}
    )
    assert listed("articles", "--since", "2026-12-16").keys() == {"Alder", "Birch"}
    assert listed("articles", "--unmarked", "--backlog").keys() == {"Birch", "Cedar", "Elm"}


def test_search_takes_its_words_quoted_or_not(week):
    assert listed("search", "trials", "elm").keys() == listed("search", "elm trials").keys() == {"Elm"}


def test_several_addresses_are_marked_at_once_and_a_note_alone_keeps_the_vote(week):
    masthead("mark", ALDER, BIRCH, "UP")
    masthead("mark", BIRCH, "--note", "look again")
    rows = listed("articles")
    assert [(rows[name]["mark"], rows[name]["note"]) for name in ("Alder", "Birch")] == [
        ("up", ""),
        ("up", "look again"),
    ]


@pytest.mark.parametrize(
    "words", [(ALDER, "https://nowhere.example/", "up"), (ALDER,), ("up",), (ALDER, "upp", "--note", "x")]
)
def test_a_mistake_marks_nothing(week, words):
    assert masthead("mark", *words).exit_code != 0
    assert week.context.marks.all() == {}


def test_putting_back_an_earlier_mark_undoes_a_change_and_restores_its_pair(week):
    context = week.context
    alder, birch = pair_articles(context, ALDER, BIRCH, "together")
    before = context.marks.on(alder.id)
    replace_mark(context, alder, Mark(note="apart"))
    assert (context.marks.on(alder.id).vote, context.marks.on(alder.id).note) == (None, "apart")
    assert partners_of(context, birch.id, context.marks.on(birch.id)) == []

    replace_mark(context, alder, before)
    assert context.marks.on(alder.id).note == "together"
    assert partners_of(context, birch.id, context.marks.on(birch.id)) == [alder]


def test_the_week_lists_a_story_once_and_backlog_only_when_it_is_wanted(week):
    def names():
        return sorted(row.article.title.split()[1] for row in this_week(week.context, week.panel, SATURDAY))

    week.add(document("Fir"), story=week.id("Alder"))
    week.mark("Fir", "up")
    assert names() == ["Birch", "Cedar", "Fir"]
    week.mark("Elm", "up")
    assert "Elm" in names()
