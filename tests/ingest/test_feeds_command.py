import json

import pytest
import typer
from typer.testing import CliRunner

from masthead.cli.commands.ingest import feeds
from masthead.domain.errors import MastheadError
from tests.support.ingest.sites import Site, item, page, rss


@pytest.fixture
def run(tmp_path):
    app = typer.Typer()
    feeds.register(app)

    def invoke(*arguments):
        home = {"MASTHEAD_HOME": str(tmp_path / "home")}
        return CliRunner().invoke(app, ["feeds", *map(str, arguments)], env=home, catch_exceptions=False).stdout

    return invoke


def listed(run):
    return [(feed["url"], feed["status"]) for feed in json.loads(run("list", "--json"))]


OFFERS = "".join(
    f'<link rel="alternate" type="application/rss+xml" href="{path}">' for path in ("/comments", "/articles")
)


@pytest.mark.parametrize(("head", "found"), [(OFFERS, "/articles"), ("", "/rss.xml")], ids=["offered", "guessed"])
def test_add_finds_a_sites_feed(run, head, found):
    with Site() as site:
        for path in ("/comments", "/articles", "/rss.xml"):
            site.serve(path, rss())
        home = site.serve("/", page("Welcome").replace("<head>", f"<head>{head}"))
        assert "The Ledger" in run("add", home)
        assert "already" in run("add", site.url + found)
    assert listed(run) == [(site.url + found, "new")]


def test_a_site_with_no_feed_is_not_added(run):
    with Site() as site, pytest.raises(MastheadError, match="offers none"):
        run("add", site.serve("/", page("Welcome")))
    assert listed(run) == []


def test_the_starter_list_survives_an_export_and_a_removal(run, tmp_path):
    assert run("import", "--starter") == "Imported 65 feeds.\n"
    before = listed(run)
    run("export", tmp_path / "mine.opml")
    run("remove", "hubspot sales")
    assert len(listed(run)) == 64
    assert run("import", tmp_path / "mine.opml") == "Imported 1 feed; 64 already on the list.\n"
    assert listed(run) == before


@pytest.mark.parametrize(("name", "cause"), [("blog.hubspot.com", "could be any"), ("nobody", "No feed")])
def test_remove_does_not_guess(run, name, cause):
    run("import", "--starter")
    with pytest.raises(MastheadError, match=cause):
        run("remove", name)


def test_check_shows_entries_in_the_feeds_order_and_stores_nothing(run, tmp_path):
    (tmp_path / "feed.xml").write_text(rss(item("", "B", date=None), item("https://a.example/?utm_id=1", "A")))
    assert json.loads(run("check", tmp_path / "feed.xml", "--json"))["entries"] == [
        {"title": "B", "url": None, "published": None},
        {"title": "A", "url": "https://a.example/", "published": "2031-03-13T12:00:00+00:00"},
    ]
    assert not (tmp_path / "home").exists()
