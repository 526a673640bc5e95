"""Asking: nothing is paid for twice, failures are retried, and budgets and deadlines keep the work."""

import json
import threading
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace

import pytest

from masthead.domain.errors import Outage, Stopped
from masthead.domain.llm.models import JOBS, SONNET, ModelChoice, Models, Tokens
from masthead.ports import Busy, Declined, Reply
from masthead.prompts.question import Form, Prompt, Question
from masthead.steps.context import Context, Limits
from masthead.steps.llm.asking import PATIENCE, Asker, Missing, Pending
from masthead.steps.llm.cache_writes import CacheWrites
from masthead.steps.llm.meter import Budget
from masthead.steps.llm.throttle import Throttle
from masthead.store.answers import Answers

A_DOLLAR = Tokens(output=100_000)  # on Sonnet
CUT_OFF = Reply("{", A_DOLLAR, "cut off")
REFUSED = Busy("429", throttled=True)


class Number(Form):
    value: int


@dataclass(frozen=True, kw_only=True)
class Count(Question[Number]):
    form, job = Number, "verdict"

    panel: None = None
    task: str = "count"
    shared: str = ""

    def prompt(self, today, limit):
        return Prompt("system", self.shared, self.task, True, self.schema(), 100)

    def faults(self, reply):
        return ["it must not be negative"] * (reply.value < 0)


class Essential(Count):
    essential = True


class Salvageable(Count):
    salvageable = True


def says(value):
    return Reply(json.dumps({"value": value}), A_DOLLAR)


class Script:
    """A model that gives these in turn, and then the last for ever. A function is called for its result."""

    free = False

    def __init__(self, *turns):
        self.turns, self.prompts = list(turns), []

    def reply(self, question, prompt, choice, begun):
        self.prompts.append(prompt)
        turn = self.turns.pop(0) if len(self.turns) > 1 else self.turns[0]
        if isinstance(turn := turn() if callable(turn) else turn, Exception):
            raise turn
        return turn


def asker(table, model, *, name=SONNET, budget=None, attempt=1, concurrency=1, **context):
    context = Context(table, lambda provider: model, Limits(concurrency=concurrency, backoff_seconds=0), **context)
    models = Models(name=name, jobs=dict.fromkeys(JOBS, ModelChoice(name=name)))
    return Asker(context, models, Answers(table, "run#1", attempt=attempt), "test", Budget(budget, "THE_BUDGET"))


def questions(count, **fields):
    return [Count(task=str(number), **fields) for number in range(count)]


def test_an_answer_is_paid_for_once_for_each_model(table):
    model = Script(says(1), says(2))
    assert [asker(table, model).answer(Count()).value for _ in range(2)] == [1, 1]
    assert asker(table, model, name="claude-opus-5-5").answer(Count()).value == 2


def test_one_question_asked_twice_at_once_is_paid_for_once(table):
    model = Script(lambda: threading.Event().wait(0.05) or says(1))
    asking = asker(table, model, concurrency=2)
    asking.each(asking.answer, [Count(), Count()])
    assert len(model.prompts) == 1


def test_an_invalid_reply_is_asked_for_once_more_with_the_reason_and_is_then_missing(table):
    model = Script(says(-1), CUT_OFF, says(1))
    assert asker(table, model).answer(Count()) == Missing("no usable reply in two tries: cut off")
    assert "must not be negative" in model.prompts[1].task


def test_a_rate_limit_does_not_use_up_the_second_try(table):
    assert asker(table, Script(REFUSED, CUT_OFF, Busy("timeout"), REFUSED, says(3))).answer(Count()).value == 3


def test_a_reply_that_code_can_repair_is_kept_despite_its_faults(table):
    assert asker(table, Script(says(-1), CUT_OFF)).answer(Salvageable()).value == -1


def test_a_declined_question_is_missing_at_once(table):
    assert asker(table, Script(Declined("not for me"), says(1))).answer(Count()).declined


def test_a_stored_failure_is_asked_again_only_by_a_later_attempt(table):
    model = Script(CUT_OFF, CUT_OFF, says(4))
    assert all(isinstance(asker(table, model).answer(Count()), Missing) for _ in range(2))
    assert asker(table, model, attempt=2).answer(Count()).value == 4


def test_an_essential_question_with_no_usable_reply_is_an_outage_that_a_retry_can_end(table):
    model = Script(CUT_OFF, CUT_OFF, says(5))
    with pytest.raises(Outage, match=r"cut off. Run again"):
        asker(table, model).answer(Essential())
    assert asker(table, model).answer(Essential()).value == 5


def test_an_outage_is_found_by_one_question_and_not_by_each(table):
    model = Script(Busy("500"))
    asking = asker(table, model)
    with pytest.raises(Outage, match="not answering"):
        asking.each(asking.answer, questions(20))
    assert len(model.prompts) == PATIENCE


def test_losing_the_race_for_a_rate_limit_is_no_outage_while_another_member_is_served(table):
    rival, waiting = asker(table, Script(says(0))), questions(3 * PATIENCE)

    def loses():
        return rival.answer(waiting.pop()) and REFUSED if waiting else says(6)

    assert asker(table, Script(loses)).answer(Count()).value == 6


def test_a_rejected_key_stops_every_question_after_one_call(table):
    model = Script(Stopped("rejected"))
    asking = asker(table, model)
    with pytest.raises(Stopped, match="rejected"):
        asking.each(asking.answer, questions(20))
    assert len(model.prompts) == 1


def test_no_call_starts_that_could_outlive_the_lambda_and_the_next_invocation_goes_on(table):
    model = Script(says(1))
    hurried = asker(table, model, seconds_left=lambda: 900 - 400 * len(model.prompts))
    with pytest.raises(Pending):
        hurried.each(hurried.answer, questions(5))
    assert len(model.prompts) == 2
    later = asker(table, model)
    assert len(later.each(later.answer, questions(5))) == len(model.prompts) == 5


def test_a_service_that_only_times_out_is_an_outage_and_not_an_endless_loop_of_lambdas(table):
    model = Script(Busy("timeout"))
    with pytest.raises(Outage):
        asker(table, model, seconds_left=lambda: 900 - 180 * len(model.prompts)).answer(Count())
    assert len(model.prompts) < PATIENCE


def test_a_budget_is_shared_by_invocations_and_raising_it_pays_only_for_the_rest(table):
    model, asked = Script(says(1)), questions(5)
    first, second = asker(table, model, budget=3), asker(table, model, budget=3)
    with pytest.raises(Stopped, match=r"\$3.00.*Raise THE_BUDGET"):
        for asking, question in zip((first, second, first, second), asked, strict=False):
            asking.answer(question)
    assert len(model.prompts) == 3
    richer = asker(table, model, budget=10)
    assert len(richer.each(richer.answer, asked)) == len(model.prompts) == 5


def test_a_budget_of_nothing_allows_only_a_free_model(table):
    with pytest.raises(Stopped):
        asker(table, Script(says(1)), budget=0).answer(Count())
    assert asker(table, Script(says(1)), name="extractive", budget=0).answer(Count()).value == 1


def test_one_call_writes_shared_sources_to_the_cache_before_the_rest_go_together(table):
    together = threading.Barrier(3, timeout=5)

    def alone():
        threading.Event().wait(0.05)
        return says(len(model.prompts))

    model = Script(alone, lambda: says(10 + together.wait()))
    asking = asker(table, model, concurrency=4)
    assert {reply.value for reply in asking.each(asking.answer, questions(4, shared="sources"))} == {1, 10, 11, 12}


def test_the_rest_go_as_soon_as_the_first_reply_has_begun():
    writes, prompt, choice = CacheWrites(), Count(shared="sources").prompt(None, None), ModelChoice(name=SONNET)
    followed = threading.Event()

    def follow():
        with writes.first_alone(replace(prompt, shared="other sources"), choice):
            followed.set()

    with writes.first_alone(prompt, choice) as begun:
        threading.Thread(target=follow).start()
        assert not followed.wait(0.05)
        begun()
        assert followed.wait(5)


def test_a_paid_model_with_no_price_is_refused_before_any_call_and_a_local_one_is_free(table):
    model = Script(says(1))
    with pytest.raises(Stopped, match=r"openai:large has no price.*MASTHEAD_PRICES"):
        asker(table, model, name="openai:large")
    model.free = True
    assert asker(table, model, name="openai:large", budget=0).answer(Count()).value == 1


def test_a_prompt_that_cannot_be_made_to_fit_is_not_sent(table):
    model = Script(says(1))
    assert "longer than the context" in asker(table, model).answer(Count(task="long " * 100_000)).reason
    assert model.prompts == []


def fail(throttle, busy, together=1):
    with suppress(Busy), ExitStack() as calls:
        for _ in range(together):
            calls.enter_context(throttle.slot())
        raise busy


def test_calls_refused_together_halve_concurrency_once_and_a_timeout_not_at_all():
    throttle = Throttle(8)
    fail(throttle, Busy("timeout"))
    fail(throttle, REFUSED, together=8)
    assert throttle.allowed == 4


def test_concurrency_falls_to_one_and_recovers_to_its_setting():
    throttle, seen = Throttle(8), []
    for _ in range(10):
        fail(throttle, REFUSED)
    for _ in range(60):
        with throttle.slot():
            seen.append(throttle.allowed)
    assert seen == sorted(seen)
    assert set(seen) == set(range(1, 9))
