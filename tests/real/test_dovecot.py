"""The mail folder against a real Dovecot."""

import datetime as dt
import os

import pytest

from masthead.domain.errors import MastheadError
from masthead.settings import Settings
from masthead.steps.ingest.subscriptions import add_feed
from masthead.wiring.sources import sources
from tests.support.ingest.mails import WORDS, mail, newsletter_html
from tests.support.ingest.mornings import Mornings
from tests.support.ingest.real_dovecot import RealDovecot

pytestmark = pytest.mark.skipif("REAL_SERVERS" not in os.environ, reason="run by `make real-servers`")

FOLDER = "Lettres d'été"


@pytest.fixture
def dovecot(monkeypatch):
    with RealDovecot() as running:
        for name, value in running.variables.items():
            monkeypatch.setenv(name, value)
        yield running


@pytest.fixture
def day(table):
    mornings = Mornings(table)
    mornings.now, mornings.accounts = dt.datetime.now(dt.UTC), sources(Settings()).accounts
    return mornings


def test_each_mail_is_read_once_and_stays_unread_even_in_a_recreated_folder(dovecot, day):
    def fill(*subjects):
        for subject in subjects:
            dovecot.deliver(mail(subject, newsletter_html(web_version=""), date=day.now).as_bytes(), FOLDER)

    with dovecot.client() as client:
        client.create_folder(FOLDER)
        add_feed(day.context, day.sources, f"imap:{FOLDER.lower()}")
        assert day.ingest().new == 0
        fill("One", "Two")
        assert (day.ingest().new, day.ingest().new, day.text("One").text) == (2, 0, WORDS)
        fill("Three")
        assert day.ingest().new == 1
        assert client.folder_status(FOLDER, ["UNSEEN"]) == {b"UNSEEN": 3}
        client.delete_folder(FOLDER)
        client.create_folder(FOLDER)
    fill("Four", "Three", "Two", "One")
    assert (day.ingest().new, sorted(day.articles)) == (1, ["Four", "One", "Three", "Two"])


@pytest.mark.parametrize(
    ("variable", "cause"), [("IMAP_PASSWORD", "refused IMAP_USER"), ("SSL_CERT_FILE", "is not trusted")]
)
def test_a_wrong_password_or_an_untrusted_certificate_is_named(dovecot, day, monkeypatch, variable, cause):
    monkeypatch.setenv(variable, "wrong")
    with pytest.raises(MastheadError, match=cause):
        add_feed(day.context, day.sources, "imap:INBOX")
