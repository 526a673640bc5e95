"""A small newsroom with made-up articles, and two ways to play its week."""

import datetime as dt
from functools import cache

from masthead import project
from masthead.adapters.panel_files import read_panel
from masthead.adapters.sqlite import SqliteTable
from masthead.domain.addresses import article_id
from masthead.domain.articles import Article
from masthead.domain.casting import cast_for
from masthead.domain.documents import Block, Document
from masthead.lambdas import Invocation
from masthead.settings import Settings
from masthead.steps import attempts
from masthead.steps.challenge import challenge
from masthead.steps.classify import classify
from masthead.steps.curate import mark_article
from masthead.steps.draft import draft
from masthead.steps.evaluate import evaluate
from masthead.steps.framing import frame
from masthead.steps.newsroom import Limits, Newsroom
from masthead.steps.picks import choose_picks
from masthead.steps.prepare import freeze_week
from masthead.steps.publish import publish
from masthead.steps.quick_takes import quick_takes
from masthead.steps.review import review
from masthead.steps.roll_call import roll_call
from masthead.steps.shortlist import shortlist
from masthead.steps.thesis import thesis
from tests.support.scripted import Scripted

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

    def __init__(self, articles=10, script=None, *, panel=None, table=None, present=SATURDAY, **limits):
        self.model = Scripted(script)
        self.panel = panel or shipped()
        self.cast = cast_for(self.panel, "claude")
        self.present = present
        self.room = Newsroom(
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
        article = Article(**known | {"document": self.room.documents.put(text)} | fields)
        self.room.articles.add(article)
        if not article.backlog:
            self.room.articles.queue(article.id)
        return article

    def id(self, name):
        return article_id(document(name).url)

    def mark(self, name, vote, note=""):
        mark_article(self.room, document(name).url, vote, note)

    def freeze(self):
        classify(self.room, self.panel, self.cast, self.present)
        self.run_id = freeze_week(self.room, self.panel, self.cast, self.present, {}).id
        return self.run_id

    def play(self, run_id=None):
        """Call the steps directly, which is quick. Use `execute` where the state machine's part matters."""
        run_id = run_id or self.run_id or self.freeze()
        attempts.begin_attempt(self.room, run_id)
        for member in (*self.panel.judges, self.panel.moderator):
            evaluate(self.room, run_id, member.id)
        roll_call(self.room, run_id, [])
        is_week = self.room.runs.state(run_id).kind == "week"
        for step in (shortlist, quick_takes, frame, challenge, thesis, choose_picks, draft, review, publish):
            if is_week or step not in (shortlist, quick_takes, choose_picks):
                step(self.room, run_id)
        return self.room.runs.dossier(run_id).record()

    def execute(self, run_id=None):
        """Run the deployed state machine and handlers on moto."""
        from masthead.local.runtime import local_executions

        run_id, self.lines = run_id or self.run_id or self.freeze(), []
        with local_executions(Invocation(Settings(), self.room)) as executions:
            attempts.follow(executions, attempts.start(self.room, executions, run_id), self.lines.append, pause=0.05)
        return self.room.runs.dossier(run_id).record()
