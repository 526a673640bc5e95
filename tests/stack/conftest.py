import pytest

from masthead.domain.ingest.feeds import Feed
from masthead.store.ingest.feeds import Feeds
from tests.support.aws.deployed import deployed
from tests.support.ingest.sites import item, prose, rss
from tests.support.llm.messages_server import MessagesServer


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("MASTHEAD_HOME", str(tmp_path / "home"))


@pytest.fixture
def claude(monkeypatch):
    with MessagesServer() as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        yield server


@pytest.fixture
def subscribe(tmp_path):
    """Give a stack some feeds whose articles are fresh by the wall clock, which is what its functions go by."""

    def subscribe(cloud, articles=3):
        for number in range(articles):
            home, path = f"https://journal-{number}.example/", tmp_path / f"journal-{number}.xml"
            story = item(f"{home}story", f"Story {number}", date=cloud.context.now(), content=prose(number))
            path.write_text(rss(story, title=f"Journal {number}", home=home))
            Feeds(cloud.context.table).subscribe(Feed(url=str(path)))

    return subscribe


@pytest.fixture
def cloud(claude, subscribe):
    """A stack without Slack, which has its key and its feeds."""
    with deployed(Panel="starter") as cloud:
        cloud.store_secret("anthropic-api-key", claude.key)
        subscribe(cloud)
        yield cloud
