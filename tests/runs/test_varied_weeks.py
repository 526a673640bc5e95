"""Whatever a week holds and a model says of it, the run finishes and every output can be drawn."""

import json
import random
from typing import get_args

import pytest

from masthead import project, render
from masthead.domain.articles.documents import Block, Document
from masthead.domain.debate.disputes import SideExit
from masthead.domain.evaluation.shortlist import Reason
from masthead.domain.record.phrases import ending, seat_name
from masthead.prompts.debate.disputes import Argue, WeighCitations
from masthead.prompts.debate.takes import TakeSides
from masthead.prompts.debate.thesis import ProposeThesis
from masthead.prompts.debate.threads import FormThreads
from masthead.prompts.evaluation.verdict import Judge, SurveyPool
from masthead.prompts.evidence.paragraph import CheckFacts
from masthead.prompts.issue.edit import EditIssue
from masthead.prompts.issue.piece import WritePiece
from masthead.prompts.issue.plan import PlanIssue
from masthead.prompts.issue.subject import WriteSubject
from masthead.render.slack.week import draft as slack_draft
from masthead.steps.ask.start import freeze_question
from masthead.steps.record.why import why
from tests.support.llm import scripted
from tests.support.season import themed, verdict
from tests.support.week import SATURDAY, TREES, Week, document, shipped

PANELS = sorted(folder.name for folder in project.PERSONAS.iterdir())
MAY_FAIL = (
    FormThreads,
    TakeSides,
    Argue,
    WeighCitations,
    ProposeThesis,
    PlanIssue,
    WritePiece,
    EditIssue,
    CheckFacts,
    WriteSubject,
)


def varied_week(panel, seed):
    chance = random.Random(f"{panel.id} {seed}")
    beliefs = {member.id: chance.choice(("yes", "no", "no_view")) for member in panel.judges}
    exits = {stance: chance.choice(("stand", "stand", "withdraw")) for stance in ("affirm", "deny")}

    def threads(question):
        stories = list(question.shortlisted)
        return scripted.grouping(
            question, scripted.thread(*stories[:2], proposition="Trials mislead.", against=stories[1:2])
        )

    script = {
        Judge: verdict,
        SurveyPool: themed(lambda source: "Churn" if source.title < "The O" else source.title),
        FormThreads: threads,
        TakeSides: lambda question: scripted.takes(question, beliefs),
        Argue: lambda question: scripted.argument(question, exits[question.stance]),
    } | dict.fromkeys(chance.sample(MAY_FAIL, seed), lambda question: scripted.CUT_OFF)
    week = Week(0, script, panel=panel)
    names = chance.sample(TREES, chance.randint(3, len(TREES)))
    if panel.kind == "ask":
        documents = [document(name) for name in names[:3]]
        week.run_id = freeze_question(
            week.context, panel, week.models, "Will it last?", documents, None, SATURDAY.date()
        ).id
        return week
    for name in names:
        week.add(document(name, publisher=chance.choice(("One", "Two", name))))
        if chance.random() < 0.2:
            week.mark(name, chance.choice(("up", "down")), chance.choice(("", "underrated")))
    if seed % 2:
        week.pair(*names[:2])
    return week


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", PANELS)
def test_every_output_is_drawn_for_varied_runs_of_every_shipped_panel(name, seed):
    week = varied_week(shipped(name), seed)
    record = week.play()

    files = render.files(record)
    assert all(files.values())
    assert json.loads(files["record.json"])["run"] == record.run.id
    if week.panel.kind == "week":
        assert slack_draft(record, pages=None).blocks
        for story in (*record.sources, *record.exits):
            assert why(week.context, week.context.articles.get(story), lambda: week.panel).answer


def test_every_kind_of_seat_and_closing_has_a_phrase_of_its_own():
    assert len(set(map(seat_name, get_args(Reason)))) == len(get_args(Reason))
    assert len(set(map(ending, get_args(SideExit)))) == len(get_args(SideExit))


def test_a_week_of_fifteen_articles_of_nine_thousand_words_finishes_with_no_prompt_over_150_000_tokens():
    week, chance = Week(0), random.Random(0)
    words = "renewal calls began earlier and took less time although nobody measured what happened afterwards".split()  # noqa: SIM905
    for name in TREES[:15]:
        short = document(name)
        rest = (
            Block(sentences=tuple(" ".join(chance.choices(words, k=20)) + "." for _ in range(5))) for _ in range(90)
        )
        week.add(Document(title=short.title, publisher=short.publisher, url=short.url, blocks=(*short.blocks, *rest)))
    record = week.play()

    assert len(record.plan.pieces) == 8
    assert max(prompt.size for _, prompt in week.model.calls) / 2.5 < 150_000
    assert any("passages" in default.what for default in record.defaults)
