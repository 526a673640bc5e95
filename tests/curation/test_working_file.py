"""What is approved is what the curator last wrote."""

import datetime as dt
import json
import re
import textwrap
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from masthead import render
from masthead.domain.errors import MastheadError
from masthead.domain.runs.pool import earlier_issues
from masthead.steps.curation.decide import decide
from masthead.steps.curation.working_text import save_text, working_text
from tests.support.curator import Curator
from tests.support.llm.scripted import OPENING, THESIS
from tests.support.week import SATURDAY, TREES, document

ADVICE = "Try the same before you renew."
ELM = document("Elm").url


@pytest.fixture
def curator(tmp_path, monkeypatch, capsys):
    return Curator(tmp_path, monkeypatch, capsys)


def used_up(curator):
    issues = earlier_issues(curator.context.runs.states.values(), curator.panel.id, SATURDAY.date() + dt.timedelta(7))
    return {story for issue in issues for story in issue.stories}


def test_an_edit_made_after_a_revision_is_approved_too(curator):
    curator.edits(ADVICE, "First thoughts.")
    curator.types("revise")
    curator.edits(ADVICE, "Second thoughts.")
    written = curator.text

    assert curator.approves() == written == curator.text
    assert "Second thoughts." in (curator.folder / "issue.html").read_text()


@pytest.mark.parametrize("write", [0, 1, 3, 20])
def test_no_edit_is_lost_to_a_killed_revision_or_a_deleted_record(curator, write):
    curator.edits(ADVICE, "First thoughts.")
    with curator.killed_at_write(write):
        curator.types("revise")
    (curator.folder / "record.json").unlink()
    curator.edits(ADVICE, "Second thoughts.")
    written = curator.text

    assert curator.approves() == written


def test_a_dropped_story_stays_out_when_the_file_that_was_still_open_is_saved(curator):
    still_open = curator.text
    curator.types("revise", "--drop", ELM)
    curator.saves(still_open.replace(OPENING, "Hello, friends."))

    assert "saved from an older text" in curator.types("revise", curator.file)
    assert ("Elm" in curator.text, "Hello, friends." in curator.text) == (False, True)


def test_a_story_that_the_curator_types_in_with_its_link_is_used_up(curator):
    willow = curator.add(document("Willow"))
    curator.saves(f"{curator.text}\nAlso: [a good one]({willow.url}?utm_source=me).\n")
    curator.approves()

    assert willow.story in used_up(curator)


def test_an_editor_that_rewraps_lines_damages_nothing(curator):
    expected = curator.text.replace(ADVICE, "Steal this.", 1)
    lines = (textwrap.fill(line, 24, break_long_words=False) for line in expected.split("\n"))
    curator.file.write_bytes("\n".join(lines).replace("\n", "\r\n").encode())
    approved = curator.approves()

    assert approved.split() == expected.split()
    assert re.findall("(?m)^[#*].*", approved) == re.findall("(?m)^[#*].*", expected)
    record = json.loads((curator.folder / "record.json").read_text())
    assert (record["subject"], record["thesis"], len(record["pieces"])) == ("Measure before you buy", THESIS, 5)


def test_a_warning_is_given_once(curator):
    curator.edits("by 12%", "by 57%")
    assert "57%" in curator.types("revise")
    curator.saves(f"{curator.text}\nRefunds rose 88%.\n")
    said = curator.types("revise")

    assert ("57%" in said, "88%" in said) == (False, True)


def test_a_real_conflict_keeps_both_and_says_so(curator):
    curator.edits(THESIS, "Measure first, and last longer.")
    said = curator.types("revise", "--thesis", "Nobody needs another tool.")

    assert "Conflict" in said
    assert "Measure first, and last longer." in curator.text
    assert "Nobody needs another tool." in curator.text


def test_edits_in_the_file_and_at_the_desk_are_both_kept_and_no_approval_passes_over_them(curator):
    base = working_text(curator.context, curator.run_id).text
    save_text(curator.context, curator.run_id, base, base.replace(OPENING, "From the desk."))
    curator.edits(ADVICE, "From the file.")

    with pytest.raises(MastheadError, match="edits that are in no revision"):
        decide(curator.context, curator.run_id, "approved", SATURDAY)
    approved = curator.approves()
    assert ("From the desk." in approved, "From the file." in approved) == (True, True)


def test_rejecting_a_revised_issue_frees_its_stories(curator):
    curator.types("revise", "--drop", ELM)
    assert used_up(curator)
    curator.types("reject")

    assert used_up(curator) == set()


def test_an_approved_revision_is_current_for_every_command_although_a_later_one_was_abandoned(curator):
    curator.types("revise", "--thesis", "Mine.")
    curator.types("revise", "--drop", ELM)
    curator.types("approve", "--run", second := f"{curator.run_id}-r2")

    assert "In the issue" in curator.types("why", ELM)
    assert ELM in curator.text
    assert (curator.issue["current"], curator.issue["files"][0]) == (second, str(curator.file))
    assert [revision["state"] for revision in curator.issue["revisions"]] == ["draft", "approved", "draft"]


def test_a_fault_in_drawing_the_record_never_withholds_the_issue(curator, monkeypatch):
    monkeypatch.setattr(render, "record_html", lambda record: {}["variety"])
    said = curator.types("revise", "--thesis", "Mine.")

    assert "record.html could not be drawn" in said
    assert "Mine." in (curator.folder / "issue.html").read_text()
    assert not (curator.folder / "record.html").exists()


PLACES = st.integers(0, 60)
REVISIONS = st.one_of(
    st.just(()),
    st.sampled_from(TREES[:5]).map(lambda name: ("--drop", document(name).url)),
    st.permutations(TREES[:5]).map(lambda names: ("--swap", *(document(name).url for name in names[:2]))),
    st.sampled_from([("--instruction", "shorter"), ("--thesis", "Nobody needs another tool.")]),
)
ACTS = st.one_of(
    st.tuples(st.sampled_from(["append", "reword", "insert", "type at the desk"]), PLACES),
    st.tuples(st.sampled_from(["reload", "approve"]), st.none()),
    st.tuples(st.just("revise"), REVISIONS),
    st.tuples(st.just("kill"), st.tuples(REVISIONS, st.integers(0, 90))),
)


def with_word(text, how, place, word):
    paragraphs = text.rstrip().split("\n\n")
    at = 3 + place % (len(paragraphs) - 3)
    changed = {"reword": f"I say {word}.", "insert": f"{paragraphs[at]}\n\nAnd {word}."}
    keeps_links = how == "reword" and ("](" in paragraphs[at] or "typed" in paragraphs[at])
    paragraphs[at] = f"{paragraphs[at]} So {word}." if keeps_links or how not in changed else changed[how]
    return "\n\n".join(paragraphs) + "\n"


@settings(max_examples=5, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(ACTS, min_size=6, max_size=10))
def test_no_typed_word_is_lost(tmp_path_factory, monkeypatch, capsys, acts):
    """The editor reloads the file only now and then. A word may go only with what the curator had taken out, and
    then they are told."""
    curator = Curator(tmp_path_factory.mktemp("home"), monkeypatch, capsys)
    in_editor, typed = curator.text, []
    for number, (act, detail) in enumerate(acts):
        with suppress(MastheadError):
            if act == "reload":
                in_editor = curator.text
            elif act == "approve":
                curator.types("approve")
            elif act == "revise":
                curator.types("revise", *detail)
            elif act == "kill":
                with curator.killed_at_write(detail[1]):
                    curator.types("revise", *detail[0])
            elif act == "type at the desk":
                base = working_text(curator.context, curator.run_id).text
                save_text(curator.context, curator.run_id, base, with_word(base, act, detail, f"typed{number}x"))
                typed.append(f"typed{number}x")
            else:
                curator.saves(in_editor := with_word(in_editor, act, detail, f"typed{number}x"))
                typed.append(f"typed{number}x")
    with suppress(MastheadError):  # it stops once, if a merge needs reading
        curator.types("approve")
    for conflict in working_text(curator.context, curator.run_id).unsettled:
        base = working_text(curator.context, curator.run_id).text
        save_text(curator.context, curator.run_id, base, base.replace(conflict.ours, f"{conflict.ours} Both stay."))
    approved, told = curator.approves(), curator.told

    let_go = "".join(re.findall("went with what you took out.*\n.*", told))
    assert [word for word in typed if word not in approved + let_go] == []
    assert [word for word in typed if approved.count(word) > 1] == [] or "Conflict" in told
    assert approved == curator.text
