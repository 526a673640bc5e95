"""A week in Slack, on the deployed template: its functions, roles and state machine on moto, and loopback services."""

import datetime as dt
from types import SimpleNamespace

import pytest

from masthead.domain.articles.addresses import article_id
from masthead.domain.ingest.feeds import Feed
from masthead.store.ingest.feeds import Feeds
from tests.support.aws.deployed import deployed
from tests.support.delivery.buttondown_server import ButtondownServer
from tests.support.ingest.sites import Site, item, page, prose, rss
from tests.support.llm.messages_server import MessagesServer
from tests.support.slack.events import CURATOR, SECRET, STRANGER, Person, latest, signed, visit
from tests.support.slack.server import CHANNEL, TOKEN, SlackServer

# The functions read the real clock. These zones are 26 hours apart, so moving between them makes a new day.
ONE_DAY, THE_NEXT = "Etc/GMT+12", "Etc/GMT-14"
PUBLISHED = dt.datetime.now(dt.UTC) - dt.timedelta(hours=3)
NOTE, COMMENT = "Underrated: ask who pays for R&D", "A reader sent this in"


def now():
    return dt.datetime.now(dt.UTC)


def address(name):
    return f"https://{name.lower()}.example/story"


def feed(*names):
    stories = (item(address(name), f"The {name} story", date=PUBLISHED, content=prose(name)) for name in names)
    return rss(*stories, title=f"{names[0]} Journal")


@pytest.fixture(scope="module")
def week():
    with SlackServer(gap=0.01) as slack, MessagesServer() as claude, ButtondownServer() as buttondown, Site() as site:
        loopback = {
            "ANTHROPIC_BASE_URL": claude.url,
            "BUTTONDOWN_BASE_URL": f"{buttondown.url}/v1",
            "MASTHEAD_SLACK_URL": slack.url,
            "MASTHEAD_SLACK_PACE_SECONDS": "0.01",
        }
        with deployed(loopback, SlackChannel=CHANNEL, SlackCurators=CURATOR, Panel="starter") as cloud:
            cloud.store_secret("anthropic-api-key", claude.key)
            cloud.store_secret("buttondown-api-key", buttondown.key)
            cloud.store_secret("slack-bot-token", TOKEN)
            cloud.store_secret("slack-signing-secret", SECRET)
            week = SimpleNamespace(cloud=cloud, slack=slack, claude=claude, buttondown=buttondown, site=site)
            two_mornings(week)
            send_day(week)
            yield week


def deliver(week, *bodies):
    """Twice, as Slack does when it hears back late."""
    for body in bodies * 2:
        assert week.cloud.invoke("SlackFunction", signed(body, now()))["statusCode"] == 200


def two_mornings(week):
    cloud, site, curator = week.cloud, week.site, Person(now)
    for path in ("/alder", "/cedar", "/gone"):
        Feeds(cloud.context.table).subscribe(Feed(url=site.url + path))
    site.serve("/alder", feed("Alder", "Birch"))
    site.serve("/cedar", feed("Cedar"))
    cloud.environment["MASTHEAD_TIMEZONE"] = ONE_DAY
    cloud.morning()
    cloud.morning()
    alder, birch, cedar = (week.slack.saying(f"The {name} story").ts for name in ("Alder", "Birch", "Cedar"))
    deliver(week, curator.reacts(alder), curator.says(NOTE.replace("&", "&amp;"), alder), curator.reacts(birch, "-1"))
    deliver(week, curator.reacts(cedar), curator.unreacts(cedar), Person(now, STRANGER).reacts(cedar))

    site.serve("/cedar", feed("Cedar", "Elm"))
    cloud.environment["MASTHEAD_TIMEZONE"] = THE_NEXT
    cloud.morning()
    week.pasted = site.serve("/fir", page(prose("Fir"), "The Fir story"))
    week.paste = curator.says(f"{COMMENT} <{week.pasted}>")
    deliver(week, week.paste)


def send_day(week):
    cloud, curator = week.cloud, Person(now)
    cloud.send_day()
    week.draft = week.slack.saying("the draft is ready")
    deliver(week, curator.says("Shorter, please", week.draft.ts))
    cloud.follow(cloud.started()[-1])
    week.revision = week.slack.saying("revision 2 is ready")
    deliver(week, curator.clicks(week.revision, "approve"), Person(now, STRANGER).clicks(week.revision, "reject"))


def run_store(week, message):
    return week.cloud.context.runs.open(message.buttons["approve"]["value"])


def test_each_morning_has_one_summary_that_names_the_failing_feed(week):
    first, second = (message.words for message in week.slack.messages if "classified," in message.words)
    assert ("3 classified" in first, "1 classified" in second) == (True, True)
    assert "/gone" in first


def test_the_marks_show_in_the_shortlist(week):
    tracks = {seat.article: seat.score.track for seat in run_store(week, week.draft).shortlist.need().seats}
    expected = {address("Alder"): 1, week.pasted: 1, address("Cedar"): 2, address("Elm"): 2}
    assert tracks == {article_id(url): track for url, track in expected.items()}


def test_each_note_is_in_every_verdict_request_on_its_article_and_no_other(week):
    verdicts = [request.text for request in week.claude.requests if request.form == "Judgment"]
    judges, readings = len(run_store(week, week.draft).run.panel.judges), 2
    for title, note in (("The Alder story", NOTE), ("The Fir story", COMMENT)):
        assert [title in text for text in verdicts if note in text] == [True] * judges * readings


def test_a_pasted_link_is_answered_then_shown(week):
    answer, card = week.slack.replies(latest(week.paste)["ts"])
    assert answer.words == "Got it. Reading 1 link."
    assert card.links == {"The Fir story": week.pasted}
    assert week.site.hits["/fir"] == 1


def test_the_drafts_links_open_its_pages(week):
    for label in ("Read the issue", "See the record"):
        response = week.cloud.invoke("SlackFunction", visit(week.draft.links[label]))
        assert (response["statusCode"], "The Alder story" in response["body"]) == (200, True)


def test_a_reply_to_the_draft_makes_one_revision(week):
    assert len(week.cloud.started()) == 2
    assert run_store(week, week.revision).run.parent == run_store(week, week.draft).id
    assert any("Shorter, please" in request.text for request in week.claude.requests)


def test_the_curators_approval_makes_one_remote_draft(week):
    assert week.cloud.context.runs.state(run_store(week, week.revision).id).decision == "approved"
    assert [email["status"] for email in week.buttondown.emails.values()] == ["draft"]
    assert len(week.slack.replies(week.revision.ts)) == 1


def test_slack_refused_nothing_and_no_one_was_pinged(week):
    assert not week.slack.refusals
    assert not any(message.pings for message in week.slack.messages)
