import datetime as dt

import pytest

from masthead import render
from masthead.adapters.delivery.buttondown import Buttondown
from masthead.domain.curation.revisions import Changes
from masthead.domain.errors import MastheadError, Outage
from masthead.steps.curation.decide import decide
from masthead.steps.curation.revise import revise
from masthead.steps.delivery.deliver import deliver
from tests.support.delivery.buttondown_server import ButtondownServer
from tests.support.week import Week


@pytest.fixture
def server():
    with ButtondownServer() as server:
        yield server


@pytest.fixture
def week():
    week = Week(2)
    week.first = week.play()
    return week


def approve(week, server, run_id=None, key=ButtondownServer.key):
    run_id = run_id or week.run_id
    decide(week.context, run_id, "approved", week.context.now())
    return deliver(week.context, Buttondown(f"{server.url}/v1", key), run_id)


def edited(week, record, addition):
    changes = Changes(markdown=f"{render.issue_markdown(record)}\n{addition}\n")
    return week.play(revise(week.context, record.run.id, changes).id)


def test_one_draft_holds_the_edit_after_a_retry_and_a_second_revision(week, server):
    second = edited(week, week.first, "First thought.")
    approve(week, server, second.run.id)
    approve(week, server, second.run.id)
    approve(week, server, edited(week, second, "Second thought.").run.id)

    [email] = server.emails.values()
    assert (email["status"], email["subject"]) == ("draft", "Measure before you buy")
    assert email["body"].startswith("# ")
    assert email["body"].endswith("First thought.\n\nSecond thought.\n")


def test_a_draft_whose_reply_was_lost_is_found_again_among_pages_of_others(week, server):
    for _ in range(3):
        server.add(status="draft", subject="Something else")
    server.lose_next_reply = True
    with pytest.raises(Outage, match="approve again"):
        approve(week, server)
    approve(week, server)

    assert [email["subject"] for email in server.emails.values()].count("Measure before you buy") == 1


def test_an_issue_that_was_sent_is_left_alone(week, server):
    approve(week, server)
    server.emails["em_0"]["status"] = "sent"

    with pytest.raises(MastheadError, match="no longer a draft"):
        approve(week, server, edited(week, week.first, "Too late.").run.id)
    assert [(email["status"], "Too late" in email["body"]) for email in server.emails.values()] == [("sent", False)]


def test_a_draft_that_the_curator_deleted_is_made_again(week, server):
    approve(week, server)
    server.emails.clear()
    approve(week, server)

    assert len(server.emails) == 1


def test_a_rejected_key_keeps_the_approval(week, server):
    with pytest.raises(MastheadError, match="rejected the key"):
        approve(week, server, key="wrong")

    assert week.context.runs.state(week.run_id).decision == "approved"


def test_the_latest_decision_holds_and_a_rejected_issue_is_not_delivered(week, server):
    now = week.context.now()
    decide(week.context, week.run_id, "rejected", now + dt.timedelta(minutes=1))

    assert "left alone" in approve(week, server)
    assert server.emails == {}
