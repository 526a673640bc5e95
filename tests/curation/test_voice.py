"""Past issues and the curator's edits teach the writer."""

import json
import shutil
import zipfile
from html import escape

import pytest

from masthead import project, render, wiring
from masthead.adapters.panel.files import read_panel
from masthead.domain.curation.revisions import Changes
from masthead.domain.voice.past_issues import PastIssue
from masthead.prompts.debate.thesis import ProposeThesis
from masthead.prompts.evaluation.verdict import Judge
from masthead.prompts.issue.edit import EditIssue
from masthead.prompts.issue.piece import WritePiece
from masthead.prompts.issue.subject import WriteSubject
from masthead.prompts.voice.guide import DescribeVoice
from masthead.steps.curation.decide import decide
from masthead.steps.curation.revise import revise
from masthead.steps.history import recall
from masthead.steps.setup.voice import note_stories
from tests.support.aws.deployed import masthead
from tests.support.llm.scripted import OPENING, Scripted
from tests.support.season import Season, verdict
from tests.support.week import Week, document, shipped

WRITERS = ProposeThesis, WritePiece, EditIssue, WriteSubject
FOOTER = "You are getting this letter because you once asked for it, and you may leave at any time."


def prose(number):
    return f"Look, I don't buy claim number {number}, and you shouldn't either. It's a demo, and demos always work!"


def html(number):
    link = f'<p><a href="https://news.example/{number}?utm_source=me">Story</a></p>'
    return f"<p>{prose(number)}</p><blockquote>Not my words, {number}.</blockquote>{link}<p>{FOOTER}</p>"


def feed(folder):
    items = (
        f"<item><title>Issue {n}</title><link>https://me.example/{n}</link><pubDate>0{n} Dec 2026 09:00 GMT</pubDate>"
        f"<description>{escape(html(n))}</description></item>"
        for n in (1, 2)
    )
    (path := folder / "feed.xml").write_text(f'<rss version="2.0"><channel>{"".join(items)}</channel></rss>')
    return path


def markdown_folder(folder):
    (path := folder / "issues").mkdir()
    for n, name in (1, "9.md"), (2, "10.MD"):
        (path / name).write_text(f"---\ntitle: A\n---\n{prose(n)}\n\n[Story](https://news.example/{n})\n\n{FOOTER}")
    return path


def substack_export(folder):
    with zipfile.ZipFile(path := folder / "export.zip", "w") as export:
        export.writestr("posts.csv", "post_id,is_published\n1.a,true\n2.a,true\n3.a,false\n")
        export.writestr("email_list.csv", "email\nreader@example.com\n")
        for n in 1, 2, 3:
            export.writestr(f"posts/{n}.a.html", html(n))
    return path


def ghost_export(folder):
    posts = [{"html": html(n), "published_at": f"202{n}", "status": "published"} for n in (1, 2)]
    posts.append({"html": html(3), "published_at": None, "status": "draft"})
    (path := folder / "ghost.json").write_text(json.dumps({"db": [{"data": {"posts": posts}}]}))
    return path


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MASTHEAD_HOME", str(tmp_path / "home"))
    return shutil.copytree(project.PERSONAS / "starter", tmp_path / "mine")


@pytest.mark.parametrize("source", [feed, markdown_folder, substack_export, ghost_export])
def test_an_import_keeps_the_curators_own_published_prose_latest_first_and_notes_its_links(mine, tmp_path, source):
    said = masthead("voice", "import", source(tmp_path), "--panel", mine).output

    panel = read_panel(mine)
    assert panel.voice == (prose(2), prose(1))
    assert "Use contractions often" in panel.voice_guide
    assert "2 links" in said


def test_a_model_writes_the_guide_and_an_edited_guide_is_never_overwritten(mine, tmp_path, monkeypatch):
    model = Scripted({DescribeVoice: lambda _: {"rules": ["Be blunt."], "examples": [2, 9]}})
    monkeypatch.setattr(wiring.providers, "connect", lambda *_: model)
    command = "voice", "import", feed(tmp_path), "--panel", mine, "--model", "claude"
    masthead(*command)
    assert (read_panel(mine).voice_guide, read_panel(mine).voice) == ("- Be blunt.", (prose(1),))

    (mine / "voice/guide.md").write_text("Be kind.")
    masthead(*command)
    assert (read_panel(mine).voice_guide, len(model.calls)) == ("Be kind.", 1)


def test_what_cannot_be_imported_is_refused_with_its_cause(mine, tmp_path):
    (tmp_path / "broken.zip").write_text("No.")
    assert "not a zip file" in masthead("voice", "import", "broken.zip", "--panel", mine).refusal
    assert "no such file" in masthead("voice", "import", "missing/", "--panel", mine).refusal
    assert "masthead init" in masthead("voice", "import", feed(tmp_path), "--panel", "starter").refusal


def test_all_who_write_are_given_the_guide():
    week = Week(3, panel=shipped().model_copy(update={"voice_guide": "Be blunt, always."}))
    week.play()
    assert [writer for writer in WRITERS if "Be blunt, always." not in week.model.prompts(writer)[0]] == []


def test_a_story_from_a_past_issue_runs_again_only_if_it_is_marked_up():
    week = Week(4)
    note_stories(week.context, week.panel, [PastIssue("", (), (document("Alder").url, document("Birch").url))])
    week.mark("Birch", "up")

    assert week.play().exits == {week.id("Alder"): "printed"}


def test_an_approved_edit_is_shown_to_next_weeks_writers_until_it_is_forgotten():
    season = Season(3, {Judge: lambda question: verdict(question, "RECOMMEND")}, panel=shipped("starter"))
    [first] = season.weeks(1)
    edited = render.issue_markdown(first).replace(OPENING, "Go on, nick this idea.").replace("12%", "13%", 1)
    second = season.play(revise(season.context, first.run.id, Changes(markdown=edited)).id)
    decide(season.context, second.run.id, "approved", season.context.now())
    season.weeks(1)

    lesson = f"Drafted: {OPENING}\nChanged to: Go on, nick this idea."
    assert [writer for writer in WRITERS if lesson not in season.model.prompts(writer)[-1]] == []
    assert "13%" not in season.model.prompts(WritePiece)[-1]  # a corrected figure says nothing of their voice
    recall.reset(season.context, season.panel)
    assert season.next_memory().edits == ()
