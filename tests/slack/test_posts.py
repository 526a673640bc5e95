"""What is posted, through the real SDK, to a Slack that keeps Slack's limits."""

import base64
import gzip
import json
from dataclasses import replace

import pytest
import yaml

from masthead.adapters.aws import http_api
from masthead.adapters.slack.chat import SCOPES, SlackChat
from masthead.domain.articles.article import Classification
from masthead.domain.articles.marks import Mark
from masthead.domain.errors import MastheadError, Outage
from masthead.domain.history.health import AlarmReading
from masthead.project import ROOT
from masthead.prompts.ingest.classify import Classify
from masthead.prompts.issue.piece import WritePiece
from masthead.render.slack import week
from masthead.render.slack.blocks import notice
from masthead.settings import Settings
from masthead.wiring import slack as wired
from tests.support import records
from tests.support.llm.scripted import CUT_OFF, SOUND
from tests.support.slack.events import visit
from tests.support.slack.office import office as office  # a fixture
from tests.support.slack.server import CHANNEL, TOKEN, SlackServer
from tests.support.week import TREES, document

LOUD = " <!channel> <!here|here> <@U0CURATOR1> @everyone <https://evil.example|click> *b* _i_ `c` ~s~ &amp;"


def add(office, name, relevance=8, urgency="timely", **fields):
    found = Classification(relevance=relevance, model="m", urgency=urgency, summary=f"About {name}.")
    article = office.week.add(document(name), **{"classification": found} | fields)
    office.context.articles.dequeue(article.id)
    return article


def titles(office):
    return [m.fields["text"].split()[1] for m in office.slack.messages if m.fields["text"].endswith(" trial")]


def fails_on(words, fault):
    return lambda fields: fault if words in fields["text"] else None


def chat(slack, pace=0):
    return SlackChat(TOKEN, CHANNEL, slack.url, pace)


def announced(office):
    for name in TREES[:3]:
        office.week.add(document(name))
    run = office.week.play().run.id
    result = office.call("announce", {"run": run, "kind": "week"})
    return run, result


# The digest


def test_the_digest_is_a_summary_then_the_best_articles_up_to_the_set_number(office):
    office.deployed["slack_digest_size"] = "3"
    for name, relevance, urgency in [("Ash", 5, None), ("Elm", 7, "breaking"), ("Fir", 9, None), ("Oak", 7, None)]:
        add(office, name, relevance, urgency)
    add(office, "Yew", 2)
    add(office, "Teak", 9, story=office.week.id("Fir"))
    add(office, "Pine", 10, backlog=True)
    office.morning(["The Ledger (https://ledger.example/feed): HTTP 404."])
    summary = office.slack.messages[0].words
    assert "6 classified, 4 scored 7+, 1 breaking." in summary
    assert "1 more relevant story" in summary
    assert "1 feed failing*\n• The Ledger" in summary
    assert titles(office) == ["Fir", "Elm", "Oak"]


def test_quiet_days_and_broken_days_read_differently(office):
    office.morning()
    office.wait(days=1)
    office.morning(["The Ledger: HTTP 500."])
    office.wait(days=1)
    office.week.model.script[Classify] = lambda question: CUT_OFF
    office.week.add(document("Oak"))
    office.morning()
    office.morning(broken="No feed could be read.")
    quiet, patchy, unusable, broken = (message.words for message in office.slack.messages)
    assert "A quiet day" in quiet
    assert not any("quiet" in words for words in (patchy, unusable, broken))
    assert "could not be classified" in unusable
    assert "No feed could be read." in broken
    assert "`masthead doctor --stack news`" in broken


def test_a_broken_morning_shows_what_it_got_and_its_retry_shows_the_rest(office):
    office.deployed["slack_digest_size"] = "2"
    add(office, "Oak")
    office.morning(broken="The day's budget is spent.")
    assert "budget is spent" in office.slack.messages[0].words
    assert titles(office) == ["Oak"]
    add(office, "Elm", 9)
    add(office, "Fir")
    office.morning()
    assert titles(office) == ["Oak", "Elm"]


def test_a_rerun_posts_nothing_twice_and_what_came_since_waits_for_tomorrow(office):
    add(office, "Oak")
    add(office, "Yew", 2)
    office.morning()
    office.deliver(office.curator.reacts(office.slack.saying("Oak").ts))
    add(office, "Elm")
    office.morning()
    assert len(office.slack.messages) == 2
    office.wait(days=1)
    add(office, "Teak", story=office.week.id("Oak"))
    office.morning()
    assert "2 classified" in office.slack.messages[2].words
    assert titles(office) == ["Oak", "Elm"]


def test_a_refused_post_is_made_by_the_rerun_or_else_the_next_day(office):
    for name, relevance in [("Oak", 9), ("Elm", 8), ("Fir", 7)]:
        add(office, name, relevance)
    for refused in ("Elm", "Fir"):
        office.slack.fault = fails_on(refused, "not_in_channel")
        with pytest.raises(MastheadError, match="/invite"):
            office.morning()
    office.slack.fault = fails_on("nothing", None)
    office.wait(days=1)
    office.morning()
    assert titles(office) == ["Oak", "Elm", "Fir"]


@pytest.mark.parametrize("fault", ["hang_up", "500", "internal_error"])
def test_an_uncertain_post_is_reported_once_and_never_sent_again(office, fault):
    add(office, "Oak", 9)
    add(office, "Elm")
    tries = []
    office.slack.fault = lambda fields: (tries.append(1) or fault) if fields["text"] == "The Oak trial" else None
    assert "Slack did not confirm 1 post." in office.morning()
    office.morning()
    office.wait(days=1)
    office.morning()
    assert len(tries) == 1
    assert "Elm" in titles(office)
    assert "https://oak.example/trial" in office.slack.saying("did not confirm").words


def test_a_post_whose_function_was_killed_is_reported_by_the_rerun(office):
    class Killed(BaseException):
        pass

    class DyingTable:
        """Dies as it stores the answer to the article's post."""

        def __getattr__(self, name):
            return getattr(office.context.table, name)

        def put(self, item):
            if item.key.startswith("post#article#"):
                raise Killed
            office.context.table.put(item)

    add(office, "Oak")
    with pytest.raises(Killed):
        wired.post_digest(replace(office.context, table=DyingTable()), office.settings, office.clock, (), None)
    assert "did not confirm" in office.morning()
    assert titles(office) == ["Oak"]


def test_no_post_is_begun_without_time_to_finish_it(office):
    add(office, "Oak")
    hurried = replace(office.context, seconds_left=lambda: 5)
    assert "time ran short" in wired.post_digest(hurried, office.settings, office.clock, (), None)
    assert titles(office) == []
    office.morning()
    assert titles(office) == ["Oak"]


def test_pacing_keeps_under_the_rate_limit():
    with SlackServer(gap=0.05) as slack:
        paced = chat(slack, pace=0.05)
        for _ in range(4):
            paced.post(notice("Hello"))
        assert (len(slack.messages), slack.refusals) == (4, {})


def test_a_rate_limit_is_waited_out(office):
    faults = ["429"]
    office.slack.fault = lambda fields: faults.pop() if faults else None
    office.morning()
    assert (len(office.slack.messages), office.slack.refusals) == (1, {"ratelimited": 1})


def test_a_slack_that_cannot_be_reached_is_an_outage_and_the_post_is_made_later(office):
    with SlackServer() as gone:
        office.deployed["slack_url"] = gone.url
    with pytest.raises(Outage, match="could not be reached"):
        office.morning()
    office.deployed["slack_url"] = office.slack.url
    office.morning()
    assert len(office.slack.messages) == 1


# Text stays text


def test_a_title_holding_a_mention_pings_no_one(office):
    found = Classification(relevance=9, model="m", summary=LOUD, pillar=LOUD)
    add(office, "Oak", title=LOUD, publisher=LOUD, classification=found, url="https://oak.example/a|b><!channel>")
    office.morning([LOUD])
    office.morning([LOUD], broken=LOUD)
    office.call("announce", {"run": None, "cause": LOUD})
    chat(office.slack).post(week.draft(records.week(LOUD), "https://api.example/pages/t"))
    assert len(office.slack.messages) == 5
    for message in office.slack.messages:
        assert "&lt;!channel&gt;" in message.words
        assert message.pings == []
        assert "https://evil.example" not in message.links.values()
        assert not any(formatted in message.words for formatted in ("*b*", "_i_", "~s~"))


@pytest.mark.parametrize("filler", ["&", "x", "😀", "語"])
def test_the_longest_of_everything_fits_slacks_limits(office, filler):
    long = filler * 5_000
    found = Classification(relevance=9, model="m", summary=long, pillar=long)
    add(office, "Oak", title=long, publisher=long, classification=found, url="https://oak.example/" + "x" * 970)
    office.morning([long] * 100)
    office.morning([long] * 100, broken=long)
    record = records.week(long)
    source = record.sources[records.SEATS].model_copy(
        update={"mark": Mark(vote="up"), "url": "https://a.b/" + "x" * 980}
    )
    crowded = replace(
        record,
        sources={**record.sources} | {str(n): source.model_copy(update={"id": str(n)}) for n in range(60)},
        plan=record.plan.rearranged(record.plan.pieces * 20),
        challenge=record.challenge.model_copy(update={"contests": record.challenge.contests * 20}),
        health=[AlarmReading(name=long, state="alarm", figure=long, cure=long)] * 20,
    )
    chat(office.slack).post(week.draft(crowded, "https://api.example/pages/t"))
    assert (len(office.slack.messages), office.slack.refusals) == (4, {})


# The draft


def test_the_draft_shows_thesis_pieces_disputes_what_was_left_out_alarms_and_cost(office):
    record = records.week()
    marked = record.sources[records.DEDUPE].model_copy(update={"mark": Mark(vote="up")})
    health = [
        AlarmReading(name="Scoring drift", state="alarm", figure="41% strong picks", cure="Tighten the anchors."),
        AlarmReading(name="Persona collapse", state="ok", figure="none"),
    ]
    applied, warning = record.review.findings
    review = record.review.model_copy(update={"findings": (applied, warning.model_copy(update={"applied": False}))})
    record = replace(record, sources={**record.sources, marked.id: marked}, health=health, review=review)
    chat(office.slack).post(week.draft(record, None))
    (message,) = office.slack.messages
    assert record.draft.thesis in message.words
    assert all(record.sources[pick.article].title in message.links for pick in record.plan.printed)
    for contest in record.challenge.contests:
        assert (contest.dispute.proposition in message.words) == (contest.is_real and contest.outcome == "unresolved")
    assert f"{marked.title}>: Other stories were preferred." in message.words
    assert "Scoring drift: 41% strong picks. Tighten the anchors." in message.words
    assert "Persona collapse" not in message.words
    assert (warning.reason in message.words, applied.reason in message.words) == (True, False)
    assert "$1.00 for 29 calls" in message.words
    assert set(message.buttons) == {"approve", "reject"}


def test_a_pair_is_listed_under_its_one_headline(office):
    for name in TREES[:3]:
        office.week.add(document(name))
    office.week.pair("Alder", "Birch")
    office.week.model.script[WritePiece] = lambda question: SOUND[WritePiece](question) | {"headline": "Calls work"}
    office.call("announce", {"run": office.week.play().run.id})
    [pair] = (each for each in office.slack.messages[0].words.split("•") if "The Alder trial>" in each)
    assert pair.startswith(" *Calls work*") and "The Birch trial>" in pair and "The Cedar trial>" not in pair


def test_a_draft_is_announced_once_and_the_input_passed_on(office):
    run, result = announced(office)
    assert result == {"run": run, "kind": "week", "summary": f"The draft {run} is announced in Slack."}
    office.call("announce", {"run": run, "kind": "week"})
    office.call("announce", {"run": run, "cause": "The announcement timed out."})
    assert len(office.slack.messages) == 1


def test_a_failed_run_gives_its_cause_and_how_to_resume_once_an_attempt(office):
    office.week.add(document("Oak"))
    failure = {"run": office.week.freeze(), "cause": "The budget is spent."}
    for attempt in (1, 1, 2):
        office.context.runs.change(failure["run"], status="failed", attempt=attempt)
        office.call("announce", failure)
    office.call("announce", {"run": None, "cause": "The pool is empty."})
    first, second, unbegun = (message.words for message in office.slack.messages)
    assert first == second
    assert "The budget is spent." in first
    assert "`masthead run --stack news --as-of 2026-12-19` resumes it" in first
    assert "The pool is empty." in unbegun


def test_nothing_is_posted_for_a_question_or_without_a_channel(office):
    office.week.add(document("Oak"))
    run = office.context.runs.change(office.week.freeze(), kind="ask").id
    office.call("announce", {"run": run, "cause": "The budget is spent."})
    del office.deployed["slack_channel"]
    office.call("announce", {"run": None, "cause": "The pool is empty."})
    office.morning()
    assert office.slack.messages == []


# The pages


def test_a_page_is_served_safely_until_its_link_expires(office):
    announced(office)
    links = office.slack.messages[0].links
    for label, kind in [("Read the issue", "text/html"), ("See the record", "text/html"), ("Markdown", "text/plain")]:
        page = office.call("slack", visit(links[label]))
        assert (page["statusCode"], "The Alder trial" in page["body"]) == (200, True)
        assert page["headers"]["content-type"].startswith(kind)
        assert (page["headers"]["referrer-policy"], page["headers"]["cache-control"]) == ("no-referrer", "no-store")
        assert "default-src 'none'" in page["headers"]["content-security-policy"] + page["body"]
    issue = links["Read the issue"]
    token = issue.split("/")[-2]
    assert not any(token in item.key + item.body for item in office.stored())
    for wrong in (issue.replace(token, token[::-1]), issue.replace("issue.html", "masthead.db")):
        assert office.call("slack", visit(wrong))["statusCode"] == 404
    office.wait(days=14)
    assert office.call("slack", visit(issue))["statusCode"] == 404


def test_a_record_too_long_for_lambda_is_compressed():
    content, request = (
        "<p>A verdict.</p>" * 400_000,
        visit("https://a.example/pages/t/n", **{"accept-encoding": "gzip"}),
    )
    response = http_api.page(http_api.Request.of(request), "record.html", content)
    assert len(json.dumps(response)) < 6_000_000 < len(content)
    assert gzip.decompress(base64.b64decode(response["body"])).decode() == content
    refusal = http_api.page(http_api.Request.of(visit("https://a.example/pages/t/n")), "record.json", content)
    assert refusal["statusCode"] == 406 and "--compressed" in refusal["body"]


# Setting up


@pytest.mark.parametrize(
    ("setting", "value", "cure"),
    [
        ("slack_channel", "#newsletter", "the channel's id"),
        ("slack_channel", "C0ELSEWHERE", "Check the channel's id"),
        ("slack_curators", "@dana", "member ids"),
        ("slack_bot_token", "xoxb-revoked", "Bot User OAuth Token"),
        ("slack_bot_token", None, "Set MASTHEAD_SLACK_BOT_TOKEN"),
        ("slack_signing_secret", None, "Set MASTHEAD_SLACK_SIGNING_SECRET"),
    ],
)
def test_each_wrong_setting_is_diagnosed_with_its_cure(office, monkeypatch, setting, value, cure):
    monkeypatch.setenv(f"MASTHEAD_{setting.upper()}", value or "")
    (fault,) = wired.diagnose(
        Settings.read({name: given for name, given in office.deployed.items() if name != setting})
    )
    assert cure in fault


def test_a_missing_invitation_or_scope_is_diagnosed_without_posting(office):
    assert wired.diagnose(office.settings) == wired.diagnose(Settings()) == []
    office.slack.joined = False
    assert "/invite" in wired.diagnose(office.settings)[0]
    office.slack.scopes.remove("reactions:read")
    assert "reactions:read" in wired.diagnose(office.settings)[0]
    assert office.slack.messages == []


def test_the_manifest_asks_for_the_scopes_that_are_checked():
    manifest = yaml.safe_load((ROOT / "slack-manifest.yaml").read_text())
    assert tuple(manifest["oauth_config"]["scopes"]["bot"]) == SCOPES
