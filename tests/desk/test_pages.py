"""What the pages do to the store, and what they say of it."""

import io
import re

import pytest

from masthead.domain.desk.comparing import Change, Words, changes
from masthead.domain.desk.jobs import Task
from masthead.domain.errors import MastheadError, Stopped
from masthead.domain.ingest.feeds import Feed
from masthead.prompts.debate.thesis import ProposeThesis
from masthead.steps.curation.decide import decide
from masthead.steps.curation.issues import newest_issue
from masthead.steps.curation.working_text import working_text
from masthead.steps.desk import jobs
from masthead.steps.ingest.subscriptions import subscribe
from tests.support.desk import Curator, desk_over
from tests.support.ingest.sites import prose, rss

FACT = "cut churn by 12%"


@pytest.fixture
def run(week):
    return week.play().run.id


def text_of(week, run):
    return working_text(week.context, run).text


def current(week):
    return week.context.runs.open(newest_issue(week.context).id).record()


def test_undo_restores_a_pair_and_its_note(week, curator):
    fir, elm = week.stories["Fir"].id, week.stories["Elm"].id
    curator.does(f"/articles/{fir}/pair", {"partner": elm})
    curator.does(f"/articles/{fir}/note", {"note": "Run these together."})
    unmarked = curator.does(f"/articles/{fir}/up")
    assert "Runs with" not in curator.reads("/?show=marked")
    curator.does("/undo", {"undo": unmarked["undo"]})
    mark = week.context.marks.on(fir)
    assert (mark.vote, mark.note, mark.pairs) == ("up", "Run these together.", (elm,))


def test_a_file_is_added_marked_up_under_its_own_name(curator):
    added = curator.does("/add/file", {"file": (io.BytesIO(prose(1).encode()), "../Café notes.html")})
    page = curator.reads(added["go"])
    assert "Café notes</h1>" in page and 'aria-pressed="true"' in page
    refusal = curator.post("/add/file", {"file": (io.BytesIO(), "empty.txt")}).json["error"]
    assert refusal.startswith("Cannot read empty.txt:")


def test_a_list_of_feed_files_is_imported_by_its_path(curator, tmp_path):
    (tmp_path / "larch.xml").write_text(rss())
    (tmp_path / "list.opml").write_text('<opml><body><outline text="Larch" xmlUrl="larch.xml"/></body></opml>')
    assert curator.does("/feeds/import", {"list": str(tmp_path / "list.opml")})["notice"] == "Imported 1 feed."


def test_a_failed_run_says_why_and_resumes(week, curator, tmp_path):
    def refuse(question):
        raise Stopped("The budget is spent.")

    (tmp_path / "feed.xml").write_text(rss())
    subscribe(week.context, [Feed(url=str(tmp_path / "feed.xml"))])
    sound, week.model.script[ProposeThesis] = week.model.script[ProposeThesis], refuse
    curator.does("/week/start")
    page = curator.reads("/week")
    assert "The budget is spent." in page and page.count("Done: ") == 3
    week.model.script[ProposeThesis] = sound
    curator.does("/week/resume", {"run": re.search(r'name="run" value="(.*?)"', page)[1]})
    assert curator.reads("/week").count("Done: ") == 7


def test_one_job_runs_at_a_time_and_a_restart_frees_the_desk(week, curator, tmp_path):
    jobs.begin(week.context, Task(kind="fetch"), curator.desk.host.is_alive)
    assert "still at work" in curator.post("/fetch").json["error"]
    restarted = Curator(desk_over(week, tmp_path)).sign_in()
    assert "was cut short" in restarted.reads("/")
    restarted.does("/fetch")


def test_two_tabs_and_a_text_editor_lose_nothing(week, run, curator, tmp_path):
    base, save = text_of(week, run), f"/issues/{run}/text"
    curator.does(save, {"base": base, "text": base, "leaving": "yes"})
    file = tmp_path / "issues" / run / "issue.md"
    file.write_text(file.read_text(encoding="utf-8") + "\nFrom the file.\n", encoding="utf-8")
    curator.does(save, {"base": base, "text": base.replace("## Deep dives", "From one tab.\n\n## Deep dives")})
    merged = curator.does(save, {"base": base, "text": base.replace(FACT, "cut churn a little", 1), "leaving": "yes"})
    for text in (merged["text"], file.read_text(encoding="utf-8")):
        assert all(words in text for words in ("From the file.", "From one tab.", "cut churn a little"))


def edit_in_two_tabs(week, run, curator, *edits):
    base, save = text_of(week, run), f"/issues/{run}/text"
    first = f"{base}\nWe met the team in the spring. They showed us all of their books. It rained.\n"
    curator.does(save, {"base": base, "text": first})
    for old, new in edits:
        curator.does(save, {"base": first, "text": first.replace(old, new)})
    return text_of(week, run).removeprefix(base).strip()


def test_edits_to_different_sentences_of_a_paragraph_combine_even_if_one_is_sent_again(week, run, curator):
    edits = ("spring", "summer"), ("their books.", "their books. Twice."), ("spring", "summer")
    combined = edit_in_two_tabs(week, run, curator, *edits)
    assert combined == "We met the team in the summer. They showed us all of their books. Twice. It rained."


def test_a_conflict_stays_flagged_through_a_revision_and_stops_approval_until_one_copy_goes(week, run, curator):
    both = edit_in_two_tabs(week, run, curator, ("spring", "summer"), ("spring", "winter"))
    assert "summer" in both and "winter" in both
    curator.does(f"/issues/{run}/revise")
    assert "edited in two places" in curator.reads(f"/issues/{run}")
    with pytest.raises(MastheadError, match="edited in two places"):
        decide(week.context, f"{run}-r2", "approved", week.context.now())
    doubled = text_of(week, run)
    mended = curator.does(f"/issues/{run}/text", {"base": doubled, "text": doubled.replace(both, both.split("\n")[0])})
    assert "two places" not in str(mended)
    for _ in range(2):  # the first press may only show warnings
        curator.does(f"/issues/{run}/approve")
    assert newest_issue(week.context).decision == "approved"


def test_a_working_file_that_cannot_be_read_does_not_stop_a_save(week, run, curator, tmp_path):
    base, save = text_of(week, run), f"/issues/{run}/text"
    curator.does(save, {"base": base, "text": base, "leaving": "yes"})
    (tmp_path / "issues" / run / "issue.md").write_text("")
    [note] = curator.does(save, {"base": base, "text": f"{base}\nGoodbye.\n", "leaving": "yes"})["notes"]
    assert "issue.md is empty" in note and "Goodbye." in text_of(week, run)


def test_a_save_that_only_this_tab_made_leaves_its_typing_alone(week, run, curator):
    base = text_of(week, run)
    typed = f"{base}\nHalf a thought \n\n".replace("\n", "\r\n")
    assert curator.does(f"/issues/{run}/text", {"base": base, "text": typed})["text"] is None


def test_a_receipt_is_for_the_sentence_at_the_caret_and_warns_of_a_figure_in_no_source(run, curator):
    paragraph = "**Note:** I liked it. The Fir trial cut churn by 77% across 40 accounts. Try it."

    def receipt(caret):
        fields = {"paragraph": paragraph, "before": paragraph[: paragraph.index(caret)]}
        return curator.does(f"/issues/{run}/receipt", fields)["parts"][0]

    assert "An opinion" in receipt(" The Fir") and "An opinion" in receipt("Note")
    assert re.search(r"Look again:.*77%", receipt("churn")) and FACT in receipt("churn")


def test_pieces_are_dropped_and_moved_in_one_revision(week, run, curator):
    first, second, third, *rest = before = [piece.articles for piece in current(week).plan.pieces]
    fields = {"piece": [1, 0, *range(2, len(before))], f"story-{third[0]}": "drop"}
    curator.does(f"/issues/{run}/revise", fields)
    assert [piece.articles for piece in current(week).plan.pieces] == [second, first, *rest]
    assert "<del>" in curator.reads(f"/issues/{run}/revisions")
    assert "newer revision" in curator.post(f"/issues/{run}/revise", fields).json["error"]


def test_a_swap_puts_a_story_in_the_others_place(week, curator):
    run = week.play().run.id
    lead, last = (current(week).plan.pieces[place].articles[0] for place in (0, -1))
    curator.does(f"/issues/{run}/revise", {f"story-{last}": "drop"})
    curator.does(f"/issues/{run}-r2/revise", {f"story-{lead}": last})
    assert current(week).plan.pieces[0].articles == (last,) and lead not in current(week).plan.articles


def test_approval_takes_the_edits_but_first_shows_their_warnings(week, run, curator):
    base = text_of(week, run)
    curator.does(f"/issues/{run}/text", {"base": base, "text": base.replace(FACT, "cut churn by 77%", 1)})
    curator.does(f"/issues/{run}/approve")
    assert "Not approved yet" in curator.reads("/issue") and newest_issue(week.context).decision is None
    curator.does(f"/issues/{run}/approve")
    assert newest_issue(week.context).decision == "approved" and "77%" in text_of(week, run)


def test_a_comparison_tells_an_edit_from_a_cut_and_a_move():
    before = "One two three.\n\nMoved about.\n\nStays put.\n\nStays too.\n\n# Gone\n"
    after = "One 2 three.\n\nStays put.\n\nStays too.\n\nMoved about.\n"
    assert changes(before, after) == [
        Change([Words(kept="One"), Words(cut="two", added="2"), Words(kept="three.")]),
        Change([Words(cut="Gone")]),
        Change([Words(kept="Moved about.")], moved=True),
    ]


def test_an_address_that_names_nothing_is_a_page_that_says_so(curator):
    for path in ("/articles/none", "/issues/none", "/issues/none/pieces", f"/issues/{'x' * 3000}/revisions"):
        assert curator.get(path).status_code == 404
