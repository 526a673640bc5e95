"""Whole weeks in process, through the real adapters and loopback servers."""

from dataclasses import replace
from itertools import cycle

import pytest

from masthead import render
from masthead.domain.articles.article import Classification
from masthead.domain.articles.documents import Block, Document
from masthead.domain.errors import MastheadError, Stopped
from masthead.domain.llm.choice import models_for
from masthead.domain.runs.pool import POOL_LIMIT
from masthead.steps.context import Limits
from masthead.steps.runs.freeze import freeze_week
from tests.support.llm import messages_rules as rules
from tests.support.llm.chat_server import ChatServer
from tests.support.llm.messages_server import MessagesServer, failing
from tests.support.llm.wire_prompt import WirePrompt
from tests.support.week import Week, document, shipped


def on(server, week, local=None):
    chosen = {"claude": server.model(), "openai": local and local.model()}
    week.context = replace(week.context, model=chosen.get)
    return week


def test_with_a_fifth_of_calls_failing_the_run_finishes_by_itself():
    with MessagesServer(fault=failing(0.2, ("429", "529", "hang_up", "cut_off", "refusal"))) as server:
        record = on(server, Week(12)).execute()
    assert len({request.fault for request in server.requests}) == 6
    assert record.state.status == "finished"
    assert len(record.verdicts) >= 12 * 6 - 5  # the benchmark holds the 97%, on a week large enough to show it


def test_a_low_rate_limit_slows_a_run_and_costs_no_verdict():
    refusals = cycle(("429", None))
    with MessagesServer(fault=lambda body: next(refusals)) as server:
        record = on(server, Week(3)).play()
    assert 429 in {request.status for request in server.requests}
    assert len(record.verdicts) == 18


def test_a_spent_budget_stops_the_run_and_a_larger_one_finishes_it_without_paying_twice():
    with MessagesServer() as server:
        week = on(server, Week(6, run_budget=0.03, concurrency=1))
        with pytest.raises(MastheadError, match=r"budget of \$0.03.*Raise MASTHEAD_RUN_BUDGET"):
            week.execute()
        assert len(server.of("Judgment")) < 36
        week.context = replace(week.context, limits=Limits(backoff_seconds=0, run_budget=5))
        assert len(week.execute().verdicts) == 36
    assert server.paid_twice() == []


def test_the_days_budget_stops_classification_and_leaves_the_rest_waiting():
    with MessagesServer() as server:
        week = on(server, Week(10, day_budget=0.0005, concurrency=1))
        with pytest.raises(Stopped, match="Raise MASTHEAD_DAY_BUDGET"):
            week.freeze()
    assert 0 < len(week.context.articles.pending()) < 10


def test_a_persona_can_sit_on_another_service_which_is_free_if_it_is_local():
    first, *rest = shipped().members
    panel = shipped().model_copy(update={"members": (first.model_copy(update={"model": "openai:qwen3"}), *rest)})
    with MessagesServer() as server, ChatServer() as local:
        record = on(server, Week(3, panel=panel), local).play()
    assert len(record.verdicts) == 18
    assert len(server.of("Judgment")) == 15
    assert all(first.prior in body["messages"][1]["content"] for body in local.bodies)
    assert record.usage.usd == pytest.approx(server.usd - sum(request.usd for request in server.of("Description")))


def test_the_week_runs_on_an_openai_compatible_server_alone():
    with MessagesServer() as server, ChatServer() as local:
        week = on(server, Week(3), local)
        week.models = models_for(week.panel, "openai:qwen3")
        record = week.play()
    assert record.draft.thesis in render.files(record)["issue.md"]
    assert server.requests == []


def test_every_prompt_and_its_reply_fit_a_small_models_context_and_the_record_says_what_was_cut():
    with MessagesServer() as server, ChatServer() as local:
        week = on(server, Week(2, panel=shipped("starter"), context_tokens=16_000), local)
        sentences = tuple(
            f"The trial's part {number} was run by another team in another town." for number in range(900)
        )
        week.add(
            Document(title="Long", publisher="P", url="https://long.example", blocks=(Block(sentences=sentences),))
        )
        week.models = models_for(week.panel, "openai:qwen3")
        record = week.play()
    sizes = [rules.tokens(WirePrompt(body).text) + body["max_tokens"] for body in local.bodies]
    assert 14_000 < max(sizes) <= 16_000
    assert record.absences == []
    assert any("passages stood in" in default.what for default in record.defaults)


def test_a_pool_above_the_limit_is_refused_with_the_cure_before_any_verdict():
    week = Week(0)
    for number in range(POOL_LIMIT + 1):
        week.add(document(f"Tree{number}"), classification=Classification(relevance=9, model="any"))
    with pytest.raises(MastheadError, match=r"1,501 articles.*Raise `relevance`"):
        freeze_week(week.context, week.panel, week.models, week.present, {})
    assert week.context.runs.states.values() == []
