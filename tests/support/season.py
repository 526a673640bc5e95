"""Week after week in one newsroom, on a scripted model whose members differ, argue and are corrected."""

import datetime as dt
import itertools
import random
from dataclasses import replace

from masthead.prompts.debate.disputes import Argue
from masthead.prompts.debate.takes import TakeSides
from masthead.prompts.debate.thesis import ProposeThesis
from masthead.prompts.debate.threads import FormThreads
from masthead.prompts.evaluation.verdict import Judge, SurveyPool
from masthead.prompts.ingest.classify import Classify
from masthead.prompts.issue.audit import RunAudit
from masthead.steps.curation.marks import mark_article
from tests.support.llm import scripted
from tests.support.week import SATURDAY, TREES, Week, document

_WORDS = "careful early narrow honest small useful dull plain patient costly rare steady blunt modest".split()  # noqa: SIM905
_OPINIONS = (
    "Measure before you buy.",
    "Renewals are won in onboarding.",
    "Discounts teach customers to wait.",
    "Hire operators ahead of sellers.",
    "Forecasts fail at the hand-off.",
    "Cold outreach has stopped paying.",
    "Usage billing frightens finance.",
    "Pilots hide their own upkeep.",
    "Referrals beat advertising.",
)


def tree(titled):
    """What a story is about, whatever its week: "Oak"."""
    return titled.title.split()[1]


def verdict(question, act=None, confidence=None, **fields):
    """Each member in its own words and, unless told, with its own mind."""
    chance = random.Random(f"{question.member.id} {question.document.title}")
    own = chance.choices(("STRONG_PICK", "RECOMMEND", "CONDITIONAL", "SKIP", "objection"), (1, 4, 1, 2, 2))[0]
    act, confidence = act or own, confidence or chance.randint(62, 88)
    said = {"assessment": f"It is {' '.join(chance.choices(_WORDS, k=100))}."} | fields
    if act == "objection":
        return scripted.judgment("SKIP", confidence, skip_kind="objection", **said)
    return scripted.judgment(act, confidence, **said)


def themed(name_of):
    """A survey that gives each story the theme `name_of(source)`."""

    def survey(question):
        themes = [{"name": name_of(source), "articles": [source.id]} for source in question.sources]
        return {"themes": themes, "gaps": [], "contradictions": []}

    return survey


def described(**fields):
    """A description whose fields are functions of the question."""
    return lambda q: scripted.SOUND[Classify](q) | {name: field(q) for name, field in fields.items()}


def _argument(question):
    gives_way = random.Random(f"{question.stance} {question.dispute.articles}").random() < 0.35
    return scripted.argument(question, "withdraw" if gives_way else "stand")


def _thesis(question):
    opinion = _OPINIONS[question.run.date.toordinal() // 7 % len(_OPINIONS)]
    return scripted.SOUND[ProposeThesis](question) | {"thesis": opinion}


def _audit(question):
    advice = [sentence.id for sentence in question.draft.sentences.values() if sentence.text.startswith("Try")]
    return scripted.findings((advice[0], None)) if advice and question.audit == "policy" else None


HEALTHY = {Judge: verdict, SurveyPool: themed(tree), Argue: _argument, ProposeThesis: _thesis, RunAudit: _audit}
ARGUING = {
    FormThreads: lambda q: scripted.grouping(
        q,
        *(
            scripted.thread(story, proposition=claim)
            for story, claim in zip(q.shortlisted, _OPINIONS[:3], strict=False)
        ),
    ),
    TakeSides: lambda q: scripted.takes(q, {q.panel.judges[0].id: "yes", q.panel.judges[1].id: "no"}),
}
"""Add this for three propositions a week, on which two members really differ."""


class Season(Week):
    """`Season(6).weeks(3)` gives the records of three weeks, each with six new stories named from TREES."""

    def __init__(self, articles=6, script=None, **options):
        super().__init__(0, HEALTHY | (script or {}), present=SATURDAY - dt.timedelta(weeks=1), **options)
        ticks = itertools.count()
        self.context = replace(self.context, now=lambda: self.present + dt.timedelta(seconds=next(ticks)))
        self.articles, self.number, self.stories = articles, 0, {}

    def turn(self, days=7):
        """Go on to the next week, and take in its stories."""
        self.present += dt.timedelta(days=days)
        self.number, self.run_id = self.number + 1, None
        self.stories = {name: self.add(self.story(name)) for name in TREES[: self.articles]}
        return self

    def story(self, name):
        text = document(name)
        changed = {"title": f"{text.title} of {self.present.date()}", "url": f"{text.url}-{self.number}"}
        return text.model_copy(update=changed)

    def weeks(self, count):
        return [self.turn().play() for _ in range(count)]

    def mark(self, name, vote, note=""):
        mark_article(self.context, self.stories[name].url, vote, note)

    def next_memory(self):
        """Freeze next week's run, and give what it remembers."""
        return self.context.runs.open(self.turn().freeze()).run.memory
