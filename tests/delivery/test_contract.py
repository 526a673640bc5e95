"""What every delivery target does. A new target adds its stand-in to SERVERS, and passes these."""

import html
import re
from dataclasses import replace
from functools import partial

import pytest

from masthead.adapters.delivery import api
from masthead.domain.errors import MastheadError, Outage
from masthead.wiring.delivery import TARGETS
from tests.support.delivery.buttondown_server import ButtondownServer
from tests.support.delivery.ghost_server import GhostServer
from tests.support.delivery.issues import Issues
from tests.support.delivery.kit_server import KitServer
from tests.support.delivery.mailchimp_server import MailchimpServer

SERVERS = {"Buttondown": ButtondownServer, "Ghost": GhostServer, "Kit": KitServer, "Mailchimp": MailchimpServer}


@pytest.fixture(params=TARGETS, ids=lambda target: target.NAME)
def target(request):
    return request.param


@pytest.fixture
def server(target):
    with SERVERS[target.NAME]() as server:
        yield server


@pytest.fixture
def issues(target, server):
    return Issues(partial(target, server.variables))


def only(server):
    [email] = server.emails.values()
    return email


def test_an_issue_has_one_draft_which_follows_the_approved_revision(issues, server):
    assert "is ready" in issues.approve(1)
    assert "already has" in issues.approve(1)
    assert "is updated" in issues.approve(2)

    email = only(server)
    assert (email["status"], email[server.SUBJECT]) == (server.DRAFT, issues.subject)
    assert "Second thought." in email[server.BODY] and "https://alder.example/trial" in email[server.BODY]


def test_a_draft_whose_reply_was_lost_is_found_again_among_pages_of_others(issues, server):
    server.lose_reply_to_write = 1
    with pytest.raises(Outage, match="approve again"):
        issues.approve(1)
    ours = only(server)
    for _ in range(5):
        server.add(**{server.SUBJECT: "Something else"})
    issues.approve(2)

    assert len(server.emails) == 6 and "Second thought." in ours[server.BODY]


def test_an_update_whose_reply_was_lost_is_not_taken_for_the_curators_edit(issues, server):
    issues.approve(1)
    server.lose_reply_to_write = 1
    with pytest.raises(Outage):
        issues.approve(2)
    issues.approve(1)

    assert "Second thought." not in only(server)[server.BODY]


@pytest.mark.parametrize("part", ["SUBJECT", "BODY"])
def test_a_draft_that_was_edited_over_there_is_left_alone(issues, server, part):
    issues.approve(1)
    only(server)[getattr(server, part)] += " A touch."
    before = dict(only(server))

    assert "already has" in issues.approve(1)
    with pytest.raises(MastheadError, match="was edited there"):
        issues.approve(2)
    assert only(server) == before


def test_an_issue_that_went_out_is_left_alone_even_if_its_reply_was_lost(issues, server):
    server.lose_reply_to_write = 1
    with pytest.raises(Outage):
        issues.approve(1)
    only(server)["status"] = server.SENT
    before = dict(only(server))

    with pytest.raises(MastheadError, match="no longer a draft"):
        issues.approve(2)
    assert only(server) == before


def test_a_draft_that_the_curator_deleted_is_made_again(issues, server):
    issues.approve(1)
    server.emails.clear()
    issues.approve(1)

    assert "First thought." in only(server)[server.BODY]


def test_an_articles_text_never_becomes_a_template_tag(issues, server):
    issues.approve(1)
    sent = " ".join(map(str, only(server).values()))
    if "<!doctype" not in sent:  # only a whole page is kept as written; an editor undoes entities and backslashes
        sent = html.unescape(sent).replace("\\", "")

    assert "first_name" in sent
    assert not re.search(server.TAG, sent)


def test_a_subject_and_a_preview_of_any_length_are_accepted(issues, server, target):
    connected = target(server.variables)
    letter = replace(issues.letter(), subject="Long " * 60, preview="Longer " * 60)

    assert connected.create(letter).fingerprints == connected.fingerprints(letter)


def test_a_rejected_key_is_named_and_never_shown(issues, server, target):
    connected, key = target(server.variables), server.key
    connected.check()
    server.key = key.replace(key[0], "9")

    for attempt in (connected.check, partial(issues.approve, 1)):
        with pytest.raises(MastheadError, match="rejected the key") as refusal:
            attempt()
        assert refusal.type is MastheadError and key not in str(refusal.value)


def test_another_refusal_gives_the_services_own_reason(issues, server):
    server.refuse(403, f"Your plan lacks this, {server.key}.")
    with pytest.raises(MastheadError, match=r"answered 403: Your plan lacks this, \[key\]"):
        issues.approve(1)


def test_a_short_rate_limit_is_waited_out_and_a_long_one_is_an_outage(issues, server):
    server.refuse(429, **{"Retry-After": 3600})
    with pytest.raises(Outage, match="429"):
        issues.approve(1)
    server.refuse(429, **{"Retry-After": 0})

    assert "is ready" in issues.approve(1)


def test_a_service_that_never_answers_is_an_outage(issues, server, monkeypatch):
    monkeypatch.setattr(api, "TIMEOUT", 0.02)
    server.stalled = True
    with pytest.raises(Outage, match="did not answer"):
        issues.approve(1)


def test_an_empty_reply_is_not_taken_to_mean_that_there_is_no_draft(issues, server):
    server.refuse(200)
    with pytest.raises(Outage, match="Check the address"):
        issues.approve(1)
    assert not server.emails
