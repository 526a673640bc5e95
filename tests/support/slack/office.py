"""A small newsroom with a loopback Slack, a clock to move and a curator."""

import datetime as dt
from dataclasses import replace

import pytest

from masthead import project
from masthead.adapters.slack.chat import SlackChat
from masthead.domain.articles.article import Classification
from masthead.lambdas import Invocation
from masthead.local.template import load_handler
from masthead.settings import Settings
from masthead.steps.ingest.classify import classify
from masthead.wiring import slack as wired
from tests.support.slack.events import CURATOR, DEPUTY, SECRET, Person, signed
from tests.support.slack.server import CHANNEL, TOKEN, SlackServer
from tests.support.week import SATURDAY, TREES, Week, document

API = "https://api.example"


def slack_settings(server):
    """As a stack's outputs would give them, less the secrets."""
    return {
        "slack_channel": CHANNEL,
        "slack_curators": f"{CURATOR}, {DEPUTY}",
        "slack_url": server.url,
        "slack_pace_seconds": "0",
        "api_url": API,
        "worker_function": "news-slack-worker",
    }


class Office:
    def __init__(self, slack):
        self.slack, self.clock = slack, SATURDAY
        self.week = Week(0)
        self.context = self.week.context = replace(self.week.context, now=lambda: self.clock)
        self.deployed = slack_settings(slack)
        self.curator = Person(self.context.now)
        self._handlers = {name: load_handler(project.ROOT / "functions" / name) for name in ("slack", "announce")}

    @property
    def settings(self):
        return Settings.read({"secrets": "/masthead/news"} | self.deployed)

    def wait(self, **period):
        self.clock += dt.timedelta(**period)
        self.week.present = self.clock

    def morning(self, failures=(), broken=None):
        classify(self.context, self.week.panel, self.week.models, self.clock)
        return wired.post_digest(self.context, self.settings, self.clock, failures, broken)

    def call(self, function, event):
        return self._handlers[function](event, Invocation(self.settings, self.context))

    def deliver(self, *bodies):
        for body in bodies:
            assert self.call("slack", signed(body, self.clock))["statusCode"] == 200

    def stored(self):
        return set(self.context.table.scan())


def add(office, name, relevance=8, urgency="timely", **fields):
    found = Classification(relevance=relevance, model="m", urgency=urgency, summary=f"About {name}.")
    article = office.week.add(document(name), **{"classification": found} | fields)
    office.context.articles.dequeue(article.id)
    return article


def announced(office):
    for name in TREES[:3]:
        office.week.add(document(name))
    run = office.week.play().run.id
    result = office.call("announce", {"run": run, "kind": "week"})
    return run, result


def chat(slack, pace=0):
    return SlackChat(TOKEN, CHANNEL, slack.url, pace)


@pytest.fixture
def office(monkeypatch):
    monkeypatch.setenv("MASTHEAD_SLACK_BOT_TOKEN", TOKEN)
    monkeypatch.setenv("MASTHEAD_SLACK_SIGNING_SECRET", SECRET)
    with SlackServer() as slack:
        yield Office(slack)
        assert not any(message.pings for message in slack.messages)
        assert not slack.refusals.keys() & {"invalid_blocks", "msg_too_long", "msg_blocks_too_long", "no_text"}
