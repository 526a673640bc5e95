"""`masthead add`."""

import json

import pytest
from typer.testing import CliRunner

from masthead.cli.app import build
from masthead.domain.errors import MastheadError
from masthead.steps.ingest.adding import Details, add_link
from tests.support.ingest.mails import WORDS, mail
from tests.support.ingest.sites import PRESENT, page, prose, rss


@pytest.fixture
def masthead(tmp_path):
    def invoke(*arguments, typed=None):
        home = {"MASTHEAD_HOME": str(tmp_path / "home")}
        return CliRunner().invoke(build(), [*map(str, arguments)], typed, home, catch_exceptions=False).stdout

    return invoke


def stored(masthead):
    return json.loads(masthead("articles", "--json"))


def test_pasted_text_is_one_article_that_commands_can_name(masthead):
    masthead("add", "-", "--note", "Lead with it.", typed=f"Annual plans\n\n{WORDS}")
    said = masthead("add", "-", "--publisher", "Fernlow", typed=f"Annual plans\r\n\r\n{WORDS}\r\n")
    (article,) = stored(masthead)
    assert (article["title"], article["publisher"], article["mark"]) == ("Annual plans", "Fernlow", "up")
    assert masthead("mark", said.split()[-1], "down") == "Marked down: Annual plans\n"


def test_a_file_goes_by_its_heading_and_a_mail_by_its_subject(masthead, tmp_path):
    (tmp_path / "memo.md").write_text(f"# A memo\n\n{WORDS}")
    (tmp_path / "saved.EML").write_bytes(mail().as_bytes())
    assert "A memo (memo.md)" in masthead("add", tmp_path / "memo.md")
    assert "New prices (Harbour Notes)" in masthead("add", tmp_path / "saved.EML")


@pytest.mark.parametrize(
    ("arguments", "typed", "cause"),
    [
        (["-"], " \n", "no text"),
        (["-", "--note", "x" * 3_000], WORDS, "limit"),
        (["missing.txt"], None, "No such file"),
        (["ftp://ledger.example/a"], None, "http or https"),
    ],
    ids=["empty", "long note", "no file", "not the web"],
)
def test_what_is_refused_is_not_stored(masthead, arguments, typed, cause):
    with pytest.raises(MastheadError, match=cause):
        masthead("add", *arguments, typed=typed)
    assert stored(masthead) == []


def test_the_curators_names_come_before_the_pages_and_a_dead_link_is_not_stored(site, day):
    day.subscribe(site.serve("/feed", rss()))
    add_link(day.context, day.web, site.serve("/post", page(prose(1))), PRESENT, Details("Mine", "Ash"))
    with pytest.raises(MastheadError, match=r"404.*copy its text"):
        add_link(day.context, day.web, f"{site.url}/gone", PRESENT, Details())
    assert (list(day.articles), day.text("Mine").title, day.text("Mine").publisher) == (["Mine"], "Mine", "Ash")
