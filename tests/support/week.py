"""A small newsroom with made-up articles, and two ways to play its week."""

import datetime as dt
import json
from functools import cache
from importlib import import_module

from pydantic.alias_generators import to_snake

from masthead import project
from masthead.adapters.panel.files import read_panel
from masthead.adapters.storage.sqlite import SqliteTable
from masthead.domain.articles.addresses import article_id
from masthead.domain.articles.article import Article
from masthead.domain.articles.documents import Block, Document
from masthead.domain.llm.choice import models_for
from masthead.lambdas import Invocation
from masthead.settings import Settings
from masthead.steps.context import Context, Limits
from masthead.steps.curation.marks import mark_article, pair_articles
from masthead.steps.evaluation.roll_call import roll_call
from masthead.steps.ingest.classify import classify
from masthead.steps.runs import attempts
from masthead.steps.runs.freeze import freeze_week
from masthead.steps.runs.kinds import evaluate
from tests.support.llm.scripted import Scripted

SATURDAY = dt.datetime(2026, 12, 19, 23, 0, tzinfo=dt.UTC)
TREES = "Alder Birch Cedar Elm Fir Hazel Larch Maple Oak Pine Rowan Spruce Teak Walnut Willow Yew Ash Beech".split()  # noqa: SIM905


@cache
def shipped(name="newsletter"):
    return read_panel(project.PERSONAS / name)


@cache
def stages(kind):
    """The functions that the state machine calls between the roll call and the announcement, in its order."""
    states = json.loads((project.ROOT / "statemachine" / "week.asl.json").read_text())["States"]
    names, state = [], states[states["Count the verdicts"]["Next"]]
    while (function := state.get("Parameters", {}).get("FunctionName")) != "${Announce}":
        if function:
            names.append(to_snake(function.strip("${}")))
        branches = (choice["Next"] for choice in state.get("Choices", ()) if choice.get("StringEquals") == kind)
        state = states[next(branches, state.get("Next") or state.get("Default"))]
    return names


@cache
def _settings():
    return Settings()


def document(name, publisher=None):
    sentences = (
        f"The {name} trial cut churn by 12% across 40 accounts.",
        "Renewal calls began earlier and took less time.",
        "The sample may be too small to generalise from.",
        "Nobody measured what happened after the first quarter.",
        "A follow-up study is planned for next spring.",
    )
    url = f"https://{name.lower()}.example/trial"
    title, publisher = f"The {name} trial", publisher or f"{name} Journal"
    return Document(title=title, publisher=publisher, url=url, blocks=(Block(sentences=sentences),))


class Week:
    """`Week(3, {Judge: ...}).play()` gives the record of a week of three articles, named from TREES."""

    def __init__(
        self, articles=10, script=None, *, panel=None, table=None, present=SATURDAY, preset="thorough", **limits
    ):
        self.model = Scripted(script)
        self.panel = panel or shipped()
        self.models = models_for(self.panel, preset)
        self.present = present
        self.context = Context(
            table=table or SqliteTable(":memory:"),
            model=lambda provider: self.model,
            limits=Limits(**{"backoff_seconds": 0} | limits),
        )
        self.run_id = None
        for name in TREES[:articles]:
            self.add(document(name))

    def add(self, text, **fields):
        identity = article_id(text.url)
        known = {"id": identity, "story": identity, "first_seen": self.present, "feeds": (text.publisher,)}
        known |= {"url": text.url, "title": text.title, "publisher": text.publisher}
        article = Article(**known | {"document": self.context.documents.put(text)} | fields)
        self.context.articles.save(article)
        if not article.backlog:
            self.context.articles.queue(article.id)
        return article

    def id(self, name):
        return article_id(document(name).url)

    def mark(self, name, vote, note=""):
        mark_article(self.context, document(name).url, vote, note)

    def pair(self, first, second, note=""):
        pair_articles(self.context, document(first).url, document(second).url, note)

    def freeze(self):
        classify(self.context, self.panel, self.models, self.present)
        self.run_id = freeze_week(self.context, self.panel, self.models, self.present, {}).id
        return self.run_id

    def play(self, run_id=None):
        """Call the steps directly, which is quick. Use `execute` where the state machine's part matters."""
        run_id = run_id or self.run_id or self.freeze()
        attempts.begin_attempt(self.context, run_id)
        for member in (*self.panel.judges, self.panel.moderator):
            evaluate(self.context, run_id, member.id)
        roll_call(self.context, run_id, [])
        kind = self.context.runs.state(run_id).kind
        call = Invocation(_settings(), self.context)
        for name in stages(kind):
            handler = import_module(f"functions.{name}.app").handler
            assert handler({"run": run_id, "kind": kind}, call)["done"]
        return self.context.runs.open(run_id).record()

    def execute(self, run_id=None):
        """Run the deployed state machine and handlers on moto."""
        from masthead.local.runtime import local_executions

        run_id, self.lines = run_id or self.run_id or self.freeze(), []
        with local_executions(Invocation(Settings(), self.context)) as executions:
            attempts.follow(executions, attempts.start(self.context, executions, run_id), self.lines.append, pause=0.05)
        return self.context.runs.open(run_id).record()


def with_rules(panel=None, **numbers):
    panel = panel or shipped()
    return panel.model_copy(update={"rules": panel.rules.model_copy(update=numbers)})
