import pytest

from masthead.settings import Settings
from masthead.wiring.sources import sources
from tests.support.ingest.imap_server import ImapServer
from tests.support.ingest.mornings import Mornings
from tests.support.ingest.readwise_server import ReadwiseServer
from tests.support.ingest.sites import Site


@pytest.fixture
def site():
    with Site() as running:
        yield running


@pytest.fixture
def day(table):
    mornings = Mornings(table)
    mornings.accounts = sources(Settings()).accounts
    return mornings


@pytest.fixture
def imap(tmp_path, monkeypatch):
    yield from _set_up(ImapServer(tmp_path), monkeypatch)


@pytest.fixture
def readwise(monkeypatch):
    yield from _set_up(ReadwiseServer(), monkeypatch)


def _set_up(server, monkeypatch):
    for name, value in server.variables.items():
        monkeypatch.setenv(name, value)
    with server:
        yield server
