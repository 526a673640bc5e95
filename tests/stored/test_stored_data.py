"""Data as each release stored it. The exports here are never made again: a change that fails these needs a migration.

format-1 holds a week in Slack with a revision and an approval, an edited issue with an absent member, and a question.
format-2 holds an issue with a pair, revised, approved, delivered and edited again; two questions; and a ranking.
"""

import gzip
import json
from pathlib import Path

import pytest

from masthead import render
from masthead.adapters.storage.sqlite import SqliteTable
from masthead.domain.curation.revisions import Changes
from masthead.domain.slack.remarks import Subject
from masthead.steps.articles.search import search_articles
from masthead.steps.curation.revise import revise
from masthead.steps.curation.working_text import working_text
from masthead.steps.runs.freeze import what_changed
from masthead.store.articles import Articles
from masthead.store.backup.transfer import import_from
from masthead.store.history import History
from masthead.store.ingest.feeds import Feeds
from masthead.store.marks import Marks
from masthead.store.repository import Repository
from masthead.store.runs import Runs
from tests.support.week import Week


def opened(name, folder):
    export = folder / "export.jsonl"
    export.write_bytes(gzip.decompress(Path(__file__).with_name(f"{name}.jsonl.gz").read_bytes()))
    table = SqliteTable(":memory:")
    import_from(table, export, overwrite=False)
    return table


@pytest.fixture
def stored(tmp_path):
    return opened("format-1", tmp_path)


def test_every_run_of_format_1_still_renders(stored):
    runs = Runs(stored)
    files = {state.id: render.files(runs.open(state.id).record()) for state in runs.states.values()}

    assert sorted(map(len, files.values())) == [3, 5, 5, 5, 5]
    assert files["trials-2026-11-21-1-r2"]["issue.md"].endswith("Churn fell by 97% everywhere.\n")
    assert "Unresolved" in files["trials-2026-11-21-1"]["issue.md"]
    assert runs.open("trials-2026-11-21-1-r2").base.need().draft.thesis


def test_the_articles_marks_feeds_and_history_of_format_1_still_open(stored):
    messages = {item.partition for item in stored.scan() if item.partition.startswith("slack#")}

    assert len(list(Articles(stored).seen())) == 9
    assert "underrated" in [mark.note for mark in Marks(stored).all().values()]
    assert len(Feeds(stored).subscribed()) == 3
    assert len(History(stored).summaries.values()) == 4
    assert sum(Repository(stored, message, "subject", Subject).get() is not None for message in messages) == 8


def test_every_issue_of_format_1_can_be_edited_and_have_a_story_dropped(stored):
    for state in (state for state in Runs(stored).states.values() if state.kind == "week"):
        old = Runs(stored).open(state.id).record()
        week, gone = Week(0, panel=old.run.panel, table=stored), old.sources[old.plan.picks[-1].article]
        edited = f"{render.issue_markdown(old)}\nGoodbye from {state.id}.\n"
        new = week.play(revise(week.context, state.id, Changes(markdown=edited, drop=(gone.url,))).id)

        text = render.issue_markdown(new)
        assert f"Goodbye from {state.id}." in text
        assert f"### [{gone.title}]" in edited
        assert f"### [{gone.title}]" not in text
        assert all(s.text in text for section in new.draft.sections if section.is_story for s in section.sentences)


def test_a_run_of_format_1_that_stopped_after_its_debate_finishes_on_the_panel_that_it_froze(stored):
    runs, run_id = Runs(stored), "trials-2026-11-21-1"
    run_store = runs.open(run_id)
    for result in (run_store.thesis, run_store.plan, run_store.draft, run_store.review):
        result.delete()
    week = Week(0, table=stored)

    assert what_changed(week.context, runs.change(run_id, status="failed"), week.panel, run_store.run.models) is None
    week.panel = run_store.run.panel
    assert week.play(run_id).draft.thesis


def test_everything_of_format_2_still_opens(tmp_path):
    table = opened("format-2", tmp_path)
    runs, context = Runs(table), Week(0, table=table).context
    files = {state.id: render.files(runs.open(state.id).record()) for state in runs.states.values()}

    issue = files["trials-2026-12-19-1-r2"]
    assert sorted(state.kind for state in runs.states.values()) == ["ask", "ask", "each", "week", "week"]
    assert all(words in issue["issue.md"] for words in ("Ring one customer today.", "**Still open:**", "Hello."))
    assert len(json.loads(issue["record.json"])["pieces"][0]["articles"]) == 2
    assert working_text(context, "trials-2026-12-19-1-r2").text.endswith("Typed, and not yet revised.\n")
    assert [found.article.publisher for found in search_articles(context, "alder trials")] == ["Alder Journal"]
    assert sum(bool(mark.pairs) for mark in Marks(table).all().values()) == 2
    assert len(History(table).summaries.values()) == 2
