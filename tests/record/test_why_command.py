import pytest
from typer.testing import CliRunner

from masthead import project
from masthead.cli.app import build
from masthead.cli.workspace import SAMPLE_DAY
from masthead.domain.errors import MastheadError

STORY = "https://shoestring-growth.example/we-closed-our-free-tier-and-regret-it"


def masthead(home, *arguments):
    environment = {"MASTHEAD_HOME": str(home)}
    return CliRunner().invoke(build(), list(map(str, arguments)), env=environment, catch_exceptions=False)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """The sample's articles, ingested where the sample keeps its data."""
    folder = tmp_path_factory.mktemp("home")
    masthead(folder / "sample", "ingest", "--feeds", project.SAMPLE / "feeds.opml", "--as-of", SAMPLE_DAY, "--no-pages")
    return folder


def test_an_address_is_found_however_it_is_spelt(home):
    shared = STORY.replace("https://", "http://www.") + "/?utm_source=slack"
    lines = masthead(home, "why", shared, "--sample").stdout.splitlines()
    assert lines[0].startswith("We closed our free tier")
    assert lines[1] == STORY
    assert "Classification" in lines


def test_a_sample_article_is_found_without_the_flag(home):
    result = masthead(home, "why", STORY)
    assert STORY in result.stdout
    assert "from the sample" in result.stderr


@pytest.mark.parametrize("address", ["https://news.example/unknown", "not an address", "http://[", ""])
def test_an_unknown_address_is_an_error_that_names_the_cure(home, address):
    with pytest.raises(MastheadError, match="masthead ingest"):
        masthead(home, "why", address)
