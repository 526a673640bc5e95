"""From a real Dovecot to a real Ghost, by the commands that a curator types."""

import datetime as dt
import os
from pathlib import Path

import httpx2
import pytest
from lxml import html

from tests.support.aws.deployed import masthead
from tests.support.delivery.real_ghost import real_ghost
from tests.support.ingest.mails import CURATOR, TOKEN, mail, newsletter_html
from tests.support.ingest.real_dovecot import RealDovecot

pytestmark = pytest.mark.skipif("REAL_SERVERS" not in os.environ, reason="run by `make real-servers`")

LETTERS = {
    "prices": "Fernlow raised its price to $320 a year after a pricing test with 400 customers. Churn fell to 4% in "
    "the quarter, and revenue per account grew by 18%. The sales team now discounts only annual contracts.",
    "onboarding": "Tidewell cut onboarding from 30 days to 9 by giving each new customer one engineer. Its pipeline "
    "conversion rose to 31% across 120 deals. Renewals in the enterprise segment have not yet been measured.",
}


@pytest.fixture
def ghost(monkeypatch, tmp_path):
    with RealDovecot() as dovecot, real_ghost(Path(os.environ["REAL_SERVERS"]), tmp_path) as ghost:
        for name, value in (dovecot.variables | ghost.variables | {"MASTHEAD_MODEL": "extractive"}).items():
            monkeypatch.setenv(name, value)
        monkeypatch.chdir(tmp_path)
        for name, words in LETTERS.items():
            page = newsletter_html(f"<p>{words}</p>", f"https://{name}.example/p/letter?token={TOKEN}")
            title, sender = f"On {name} {{{{ first_name }}}} %%{{email}}%%", f"{name.title()} <news@{name}.example>"
            dovecot.deliver(mail(title, page, sender=sender, date=dt.datetime.now(dt.UTC)).as_bytes())
        yield ghost


def succeeds(*command):
    result = masthead(*command)
    assert not result.refusal
    return result.output


def test_mail_becomes_one_draft_whose_links_and_notes_work_and_which_is_never_overwritten(ghost):
    links = [f"https://{name}.example/p/letter" for name in LETTERS]
    others = {post["id"] for post in ghost.drafts()}

    def ours():
        [post] = (post for post in ghost.drafts() if post["id"] not in others)
        return post

    def add_to_the_issue(words):
        issue = Path("out/issue.md")
        issue.write_text(f"{issue.read_text()}\n{words}\n")

    succeeds("feeds", "add", "imap:INBOX")
    succeeds("ingest", "--no-pages")
    succeeds("mark", *links, "up")
    assert "Ghost accepts the key" in succeeds("doctor")
    succeeds("run", "--no-pages", "--out", "out")
    assert "in Ghost is ready" in succeeds("approve")
    assert "already has" in succeeds("approve")
    add_to_the_issue("A *last* thought.[^why]\n\n| Plan | Price |\n|---|---|\n| Team | Low |\n\n[^why]: A note.")
    assert "in Ghost is updated" in succeeds("approve")

    preview = html.fromstring(httpx2.get(ours()["url"], timeout=60).raise_for_status().text)
    addresses = preview.xpath("//a/@href")
    assert set(links) <= {address.partition("?")[0] for address in addresses}  # Ghost adds ?ref=
    [note] = (address for address in addresses if address.startswith("#note"))
    assert "A note." in preview.get_element_by_id(note[1:]).text_content()
    assert "first_name" in ours()["html"]
    assert not any(unwanted in ours()["html"] for unwanted in (TOKEN, CURATOR, "{{", "%%{"))

    add_to_the_issue("One more.")
    assert "in Ghost is updated" in succeeds("approve")
    ghost.edit(ours(), lexical=ours()["lexical"].replace("One more.", "Touched in Ghost."))
    add_to_the_issue("Too late.")
    assert "was edited there" in masthead("approve").refusal
    assert "Touched in Ghost." in ours()["html"] and "Too late." not in ours()["html"]
    ghost.edit(ours(), status="published")
    assert "no longer a draft" in masthead("approve").refusal
