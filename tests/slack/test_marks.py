"""Requests to the Slack function, and the marks that they leave."""

import datetime as dt
import json
import random
import subprocess
import sys

import pytest

from masthead import project
from masthead.domain.articles.marks import NOTE_LIMIT
from tests.support.slack.events import CURATOR, DEPUTY, STRANGER, Person, latest, signed
from tests.support.slack.office import office as office  # a fixture
from tests.support.week import TREES, document


@pytest.fixture
def card(office):
    """The id of the message about the one article."""
    office.week.add(document("Oak"))
    office.morning()
    return office.slack.saying("The Oak trial").ts


def mark(office, name="Oak"):
    found = office.context.marks.on(office.week.id(name))
    return found.vote, found.note


def test_the_sample_handshake_is_answered_with_its_challenge(office, monkeypatch):
    monkeypatch.setenv("MASTHEAD_SLACK_SIGNING_SECRET", "test-secret")
    office.clock = dt.datetime.fromtimestamp(1_700_000_000, dt.UTC)
    response = office.call("slack", json.loads((project.ROOT / "events/slack.json").read_text()))
    assert (response["statusCode"], json.loads(response["body"])) == (200, {"challenge": "abc"})


@pytest.mark.parametrize(
    ("emoji", "vote"),
    [
        ("+1", "up"),
        ("thumbsup", "up"),
        ("+1::skin-tone-4", "up"),
        ("-1", "down"),
        ("thumbsdown", "down"),
        ("eyes", None),
    ],
)
def test_a_thumb_marks_and_taking_it_back_clears(office, card, emoji, vote):
    office.deliver(office.curator.reacts(card, emoji))
    assert mark(office) == (vote, "")
    office.deliver(office.curator.unreacts(card, emoji))
    assert mark(office) == (None, "")


def test_taking_back_the_later_of_two_thumbs_leaves_the_earlier(office, card):
    office.deliver(office.curator.reacts(card, "+1"), office.curator.reacts(card, "-1"))
    assert mark(office) == ("down", "")
    office.deliver(office.curator.unreacts(card, "-1"))
    assert mark(office) == ("up", "")


def test_a_reply_is_a_note_as_it_was_typed_and_follows_edits_and_deletion(office, card):
    said = office.curator.says("R&amp;D &lt;3, says <http://monday.com|monday.com>", card)
    office.deliver(said, office.curator.says("Lead with it", card, subtype="thread_broadcast"))
    assert mark(office) == (None, "R&D <3, says monday.com\nLead with it")
    office.deliver(edited := office.curator.edits(said, "hype"))
    assert sorted(mark(office)[1].split("\n")) == ["Lead with it", "hype"]
    office.deliver(office.curator.deletes(edited))
    assert mark(office) == (None, "Lead with it")


def test_only_a_curator_in_the_channel_counts(office, card):
    before = office.stored()
    stranger, elsewhere = Person(office.context.now, STRANGER), Person(office.context.now, channel="C0OTHER001")
    for person in (stranger, elsewhere):
        office.deliver(person.reacts(card), person.says("a note", card), person.says("<https://a.example/b>"))
    office.deliver(office.curator.says("as a bot", card, bot_id="B01"), office.curator.says("Good morning"))
    office.deliver(office.curator.says("joined <https://a.example/b>", subtype="channel_topic"))
    assert office.stored() == before


def test_a_request_that_slack_did_not_sign_just_now_changes_nothing(office, card):
    body, before, now = office.curator.reacts(card), office.stored(), office.clock
    good = signed(body, now)
    refused = [
        signed(body, now, secret="another secret"),
        signed(body, now - dt.timedelta(seconds=301)),
        signed(body, now + dt.timedelta(seconds=301)),
        good | {"body": body.replace("+1", "-1")},
        good | {"body": None},
        good | {"headers": {}},
        *(
            good | {"headers": good["headers"] | {name: junk}}
            for name in good["headers"]
            for junk in ("", "é", "9" * 5000)
        ),
    ]
    assert {office.call("slack", request)["statusCode"] for request in refused} == {401}
    assert office.stored() == before
    assert office.call("slack", signed(body, now - dt.timedelta(seconds=299)))["statusCode"] == 200
    assert mark(office) == ("up", "")


def test_without_a_signing_secret_nothing_is_believed(office, card, monkeypatch):
    monkeypatch.delenv("MASTHEAD_SLACK_SIGNING_SECRET")
    office.deployed["secrets"] = None
    assert office.call("slack", signed(office.curator.reacts(card), office.clock))["statusCode"] == 401


def test_a_signed_but_malformed_request_changes_nothing(office, card):
    before, bodies = (
        office.stored(),
        ["", "{", "[]", "null", "{}", "payload=", "payload=%7B%7D", "payload=%ff", "[" * 9999],
    )
    spoilt = {
        office.curator.reacts(card): ("user", "reaction", "item", "event_ts"),
        office.curator.says("a note", card): ("channel", "ts", "text"),
    }
    for body, fields in spoilt.items():
        envelope = json.loads(body)
        for field in fields:
            bodies += [json.dumps(envelope | {"event": envelope["event"] | {field: junk}}) for junk in (None, 7, [])]
    bodies += [office.curator.reacts("1e9"), office.curator.says("a note", "9" * 30 + ".000000")]
    assert {office.call("slack", signed(body, office.clock))["statusCode"] for body in bodies} == {400}
    assert office.stored() == before


def test_events_of_no_interest_are_acknowledged(office):
    on_a_file = json.loads(office.curator.reacts("1.000000"))
    on_a_file["event"]["item"] = {"type": "file", "file": "F01"}
    office.deliver(
        json.dumps(on_a_file), '{"type": "app_rate_limited"}', office.curator.says("", subtype="message_changed")
    )
    assert office.stored() == set()


def test_a_reaction_that_beats_the_record_of_its_message_still_counts(office):
    office.week.add(document("Oak"))
    office.deliver(office.curator.reacts("1700000000.000002"))
    office.morning()
    assert mark(office) == ("up", "")


def test_a_thousand_events_shuffled_and_repeated_leave_the_right_marks(office):
    names, chance = TREES[:12], random.Random(0)
    for name in names:
        office.week.add(document(name))
    office.morning()
    cards = {name: office.slack.saying(f"The {name} trial").ts for name in names}
    people = [Person(office.context.now, user) for user in (CURATOR, DEPUTY, STRANGER)]
    thumbs, replies, events = {name: [] for name in names}, {name: {} for name in names}, []
    for number in range(1_000):  # `thumbs` and `replies` are what the channel shows, oldest first
        office.wait(milliseconds=chance.randrange(1, 200))
        name, person = chance.choice(names), chance.choice(people)
        own = [key for key in replies[name] if key[0] is person]
        if chance.random() < 0.6:
            thumb = (person, chance.choice(("+1", "-1", "+1::skin-tone-2")))
            there = thumb in thumbs[name]
            (thumbs[name].remove if there else thumbs[name].append)(thumb)
            events.append((person.unreacts if there else person.reacts)(cards[name], thumb[1]))
        elif own and chance.random() < 0.6:
            said = replies[name].pop(key := chance.choice(own))
            if chance.random() < 0.5:
                events.append(person.deletes(said))
            else:
                events.append(replies[name].setdefault(key, person.edits(said, f"edit {number}")))
        else:
            events.append(replies[name].setdefault((person, number), person.says(f"note {number}", cards[name])))

    delivered = events + chance.choices(events, k=500)
    chance.shuffle(delivered)
    office.deliver(*delivered)

    for name in names:
        votes = ["down" if emoji == "-1" else "up" for person, emoji in thumbs[name] if person.user != STRANGER]
        notes = [latest(said)["text"] for (person, _), said in replies[name].items() if person.user != STRANGER]
        assert mark(office, name) == (votes[-1] if votes else None, "\n".join(notes))
    assert {mark(office, name)[0] for name in names} >= {"up", "down"}


def test_a_note_at_the_limit_is_kept_whole(office, card):
    office.deliver(office.curator.says("&amp;" * NOTE_LIMIT, card))
    assert mark(office) == (None, "&" * NOTE_LIMIT)


def test_the_function_loads_no_sdk_that_it_can_do_without():
    script = f"import runpy, sys; runpy.run_path({str(project.ROOT / 'functions/slack/app.py')!r}); print(*sys.modules)"
    layer = project.ROOT / "layers/core"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=layer, capture_output=True, text=True, check=True)
    assert "masthead.wiring.slack" in loaded.stdout.split()
    assert not {"anthropic", "httpx2", "slack_sdk", "trafilatura", "jinja2"} & set(loaded.stdout.split())
