"""A small newsroom with made-up articles, and two ways to play its week."""

import datetime as dt
from functools import cache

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
from masthead.steps.curation.marks import mark_article
from masthead.steps.debate.challenge import challenge
from masthead.steps.debate.framing import frame
from masthead.steps.debate.takes import quick_takes
from masthead.steps.debate.thesis import thesis
from masthead.steps.evaluation.close_reading import close_reading
from masthead.steps.evaluation.evaluate import evaluate
from masthead.steps.evaluation.roll_call import roll_call
from masthead.steps.evaluation.shortlist import shortlist
from masthead.steps.ingest.classify import classify
from masthead.steps.issue.draft import draft
from masthead.steps.issue.picks import choose_picks
from masthead.steps.issue.review import review
from masthead.steps.runs import attempts
from masthead.steps.runs.finish import publish
from masthead.steps.runs.freeze import freeze_week
from tests.support.llm.scripted import Scripted

SATURDAY = dt.datetime(2026, 12, 19, 23, 0, tzinfo=dt.UTC)
TREES = "Alder Birch Cedar Elm Fir Hazel Larch Maple Oak Pine Rowan Spruce Teak Walnut Willow Yew Ash Beech".split()  # noqa: SIM905


@cache
def shipped(name="newsletter"):
    return read_panel(project.PERSONAS / name)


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
        self.context.articles.add(article)
        if not article.backlog:
            self.context.articles.queue(article.id)
        return article

    def id(self, name):
        return article_id(document(name).url)

    def mark(self, name, vote, note=""):
        mark_article(self.context, document(name).url, vote, note)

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
        is_week = self.context.runs.state(run_id).kind == "week"
        if is_week:
            close_reading(self.context, run_id)
        for step in (shortlist, quick_takes, frame, challenge, thesis, choose_picks, draft, review, publish):
            if is_week or step not in (shortlist, quick_takes, choose_picks):
                step(self.context, run_id)
        return self.context.runs.open(run_id).record()

    def execute(self, run_id=None):
        """Run the deployed state machine and handlers on moto."""
        from masthead.local.runtime import local_executions

        run_id, self.lines = run_id or self.run_id or self.freeze(), []
        with local_executions(Invocation(Settings(), self.context)) as executions:
            attempts.follow(executions, attempts.start(self.context, executions, run_id), self.lines.append, pause=0.05)
        return self.context.runs.open(run_id).record()
