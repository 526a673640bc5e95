import csv
import io
import json

import pytest

from masthead import render
from masthead.adapters.documents.folders import read_items
from masthead.domain.errors import MastheadError
from masthead.prompts.ask.item import JudgeItem
from masthead.steps.ask.start import freeze_ranking
from tests.support.llm.scripted import CUT_OFF, SOUND
from tests.support.week import SATURDAY, Week, shipped

MEMBERS = [judge.id for judge in shipped("deal-review").judges]


def items(tmp_path, table, call=None):
    (tmp_path / "deals.csv").write_text(table, encoding="utf-8")
    return read_items([tmp_path / "deals.csv"], call, print)


def newsroom(answers=None, **reply):
    """`answers` gives each deal's, one for each member. None is no usable reply."""

    def judge(question):
        [deal] = question.evidence.values()
        answer = (answers or {}).get(deal.title, ["yes"] * 3)[MEMBERS.index(question.member.id)]
        return SOUND[JudgeItem](question) | {"answer": answer} | reply if answer else CUT_OFF

    return Week(0, {JudgeItem: judge}, panel=shipped("deal-review"))


def rank(week, candidates):
    return week.play(freeze_ranking(week.context, week.panel, week.models, "Will it?", candidates, SATURDAY.date()).id)


def groups(record):
    return [(row["name"], row["group"]) for row in json.loads(render.record_json(record))["ranking"]]


def test_what_one_member_alone_believes_in_is_kept_above_what_all_find_lukewarm(tmp_path):
    answers = {"Ash": ["maybe"] * 3, "Birch": ["no", "no", "yes"], "Cedar": ["yes", "yes", "no"]}
    record = rank(newsroom(answers), items(tmp_path, "Deal,ARR\nAsh,5\nBirch,6\nCedar,7\nElm,8\nTotal,26"))

    assert groups(record) == [("Elm", "agreed"), ("Cedar", "agreed"), ("Birch", "lone"), ("Ash", "rest")]


def test_the_owners_call_outweighs_the_panel_which_never_sees_it(tmp_path):
    week = newsroom({"Birch": ["no"] * 3})
    record = rank(week, items(tmp_path, "Deal,Gut feel\nAsh,NO\nBirch,Yes: I know them\nCedar,", call="gut feel"))

    assert groups(record) == [("Birch", "your_yes"), ("Cedar", "agreed"), ("Ash", "your_no")]
    assert "**Most of the panel does not back this.** Your call stands." in render.files(record)["report.md"]
    assert not any("Gut feel" in prompt for prompt in week.model.prompts(JudgeItem))


def test_a_missing_answer_is_never_a_no(tmp_path):
    answers = {"Ash": ["yes", "yes", "maybe"], "Birch": ["yes", "yes", None], "Cedar": ["yes", None, None]}
    record = rank(newsroom(answers), items(tmp_path, "Deal,ARR\nAsh,5\nBirch,6\nCedar,7"))

    assert groups(record) == [("Birch", "agreed"), ("Ash", "agreed"), ("Cedar", "unjudged")]


def test_a_reason_with_an_invented_figure_is_only_in_the_record(tmp_path):
    files = render.files(rank(newsroom(reason="They have $9,000 to spend."), items(tmp_path, "Deal,ARR\nAsh,5")))

    assert [name for name, text in files.items() if "$9,000" in text] == ["record.html", "record.json"]


@pytest.mark.parametrize("text", ["=SUM(A1)", "+A1", "-A1", "@A1", "\t=A1", "＝A1", "x;=A1", "<b>|[x](y)"])
def test_no_cell_can_run_as_a_formula_or_as_markup(tmp_path, text):
    files = render.files(rank(newsroom(reason=text), items(tmp_path, f'Deal,"{text}"\n"{text}","{text}"')))

    rows = [row for mark in ",;" for row in csv.reader(io.StringIO(files["ranking.csv"]), delimiter=mark)]
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))]
    assert "<b>|" not in files["report.md"] + files["record.html"]
    assert {line.count("|") for line in files["report.md"].splitlines() if line.startswith("|")} == {7}


def test_ranking_again_on_the_same_day_pays_only_for_what_has_changed(tmp_path):
    week = newsroom()
    rank(week, items(tmp_path, "Deal,ARR,Call\nAsh,5,\nBirch,6,"))
    record = rank(week, items(tmp_path, "Deal,ARR,Call\nAsh,5,no\nBirch,7,"))

    assert len(week.model.asked(JudgeItem)) == 3 * len(MEMBERS)
    assert groups(record) == [("Birch", "agreed"), ("Ash", "your_no")]


def test_each_subfolder_is_an_item_and_what_is_left_out_is_told(tmp_path):
    for name in ("Ash/notes.txt", "Ash/mail/reply.txt", "Birch/notes.txt", "Birch/deck.pptx", "loose.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("They liked it.")
    told = []
    found = read_items([tmp_path], None, told.append)

    assert {item.name: [document.publisher for document in item.documents] for item in found} == {
        "Ash": ["mail/reply.txt", "notes.txt"],
        "Birch": ["notes.txt"],
    }
    assert ["loose.txt" in told[0], "deck.pptx" in told[1]] == [True, True]


@pytest.mark.parametrize(
    ("table", "call", "cause"),
    [
        ("Deal,Call\nAsh,Tuesday", None, "Ash has 'Tuesday'"),
        ("Deal,Call\nAsh,no idea", None, "yes, no or empty"),
        ("Deal,ARR\nAsh,5", "Mine", "no column 'Mine'"),
        ("Deal,ARR\n", None, "nothing to rank"),
        ("Deal,ARR\n" + "Ash,5\n" * 1_501, None, "limit is 1,500"),
    ],
    ids=["word", "doubtful word", "column", "empty", "too many"],
)
def test_a_table_that_cannot_be_ranked_is_refused_with_the_cause(tmp_path, table, call, cause):
    with pytest.raises(MastheadError, match=cause):
        items(tmp_path, table, call)
