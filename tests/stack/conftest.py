import datetime as dt

import pytest

from masthead.domain.feeds import Feed
from masthead.store.feeds import Feeds
from tests.support.deployed import deployed
from tests.support.made_up_week import made_up_week
from tests.support.messages_server import MessagesServer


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
        folder = made_up_week(tmp_path / "feeds", articles, tokens=400, day=dt.datetime.now(dt.UTC).date()).parent
        for path in folder.glob("*.xml"):
            Feeds(cloud.room.table).subscribe(Feed(url=str(path)))

    return subscribe


@pytest.fixture
def cloud(claude, subscribe):
    """A stack without Slack, which has its key and its feeds."""
    with deployed(Panel="starter") as cloud:
        cloud.store_secret("anthropic-api-key", claude.key)
        subscribe(cloud)
        yield cloud
