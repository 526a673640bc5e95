"""The one place that talks to models: stored answers, the second try, retries, concurrency, deadline, budget."""

import datetime as dt
import json
import random
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, TypeVar, cast

from pydantic import ValidationError

from masthead.domain.errors import Outage, Stopped
from masthead.domain.llm.models import ModelChoice, Models, prompt_limit, reply_limit
from masthead.domain.values import fingerprint
from masthead.ports import Busy, Declined, Reply
from masthead.prompts.question import F, Prompt, Question
from masthead.steps.context import Context
from masthead.steps.llm.cache_writes import CacheWrites
from masthead.steps.llm.meter import Budget, Meter
from masthead.steps.llm.prices import prices
from masthead.steps.llm.throttle import Throttle
from masthead.store.answers import Answers, Exchange

T = TypeVar("T")
R = TypeVar("R")

PATIENCE = 6  # failures in a row, with no call of the run answered meanwhile, that make an outage
LONGEST_WAIT = 60  # seconds
SLOW_WRITING = 40  # tokens a second: a streamed reply may take longer than the limit on a silence
WRAP_UP = 15  # seconds kept for storing results before a Lambda's deadline
STORED_REPLY = 90_000  # characters: inside an item's limit in any script


@dataclass(frozen=True)
class Missing:
    """No usable answer. The step records an absence or takes its plain default."""

    reason: str
    declined: bool = False  # the model does not answer such questions at all


class Pending(Exception):
    """The Lambda's time is nearly up. Every answer so far is stored, so the step can simply be called again."""


_GRAVITY: dict[type, int] = {Pending: 0, Outage: 1, Stopped: 2}


class Asker:
    def __init__(
        self,
        context: Context,
        models: Models,
        answers: Answers,
        stage: str,
        budget: Budget,
        today: dt.date | None = None,
        on_abridged: Callable[[], None] = lambda: None,
    ) -> None:
        self._today, self._on_abridged = today, on_abridged
        self._context, self._models, self._answers = context, models, answers
        self._meter = Meter(answers.ledger, stage, budget, prices(context, models))
        self._throttle = Throttle(context.limits.concurrency)
        self._asking: dict[str, threading.Lock] = {}
        self._cache_writes = CacheWrites()
        self._halt: Exception | None = None  # once set, no new call starts
        self._halted = threading.Event()

    def answer(self, question: Question[F]) -> F | Missing:
        """Raises Pending, Outage or Stopped. An invalid reply is asked for once more, with the reason."""
        choice = self._models.choose(question.job, question.member.id if question.member else None)
        if (prompt := self._fitted(question, choice)) is None:
            return self._missing(question, choice, f"the prompt is longer than the context of {choice.name}")
        try:
            first, faults = _read(question, self._exchange(question, prompt, choice))
            if first and not faults:
                return first
            again = prompt.again("; ".join(faults))
            second, faults = _read(question, self._exchange(question, again, choice, last_try=True))
        except Declined as declined:
            return Missing(str(declined), declined=True)
        if second and not faults:
            return second
        if question.salvageable and (salvaged := second or first):
            return salvaged
        return self._missing(question, choice, f"no usable reply in two tries: {'; '.join(faults)}")

    def each(self, work: Callable[[T], R], items: Sequence[T], task: str = "") -> list[R]:
        """Do work that asks questions for several items at once, in order.

        If any of it fails, what is in flight still finishes and is stored, and then the worst error is raised.
        """
        finished = count(1)

        def one(item: T) -> R:
            result = work(item)
            if task:
                self._context.progress(task, next(finished), len(items))
            return result

        with ThreadPoolExecutor(self._context.limits.concurrency) as threads:
            futures = [threads.submit(one, item) for item in items]
        if errors := [error for future in futures if (error := future.exception())]:
            raise max(errors, key=lambda error: _GRAVITY.get(type(error), len(_GRAVITY)))
        return [future.result() for future in futures]

    def _fitted(self, question: Question[Any], choice: ModelChoice) -> Prompt | None:
        """What cannot be made to fit is not sent, because some servers cut a prompt short without saying so."""
        context = self._context.limits.context_of(choice)
        reply_tokens = reply_limit(context, question.max_tokens)
        prompt = question.prompt(self._today, limit := prompt_limit(context, reply_tokens))
        if choice.provisional:
            return prompt
        if prompt.size > limit:
            return None
        if prompt.abridged:
            self._on_abridged()
        return replace(prompt, max_tokens=reply_tokens)

    def _missing(self, question: Question[Any], choice: ModelChoice, reason: str) -> Missing:
        if question.essential:
            cure = "Run again to resume, or start over on a stronger model with --fresh."
            raise Outage(f"{choice.name} could not answer: {reason}. {cure}")
        return Missing(reason)

    def _exchange(
        self, question: Question[Any], prompt: Prompt, choice: ModelChoice, last_try: bool = False
    ) -> Exchange:
        prefix = fingerprint(choice.model_dump_json(), json.dumps(prompt.schema), prompt.system, prompt.shared)
        key = fingerprint(prefix, prompt.task)
        with self._asking.setdefault(key, threading.Lock()):  # two threads with one question pay once
            stored = self._answers.get(key)
            if stored and not (last_try and self._deserves_another(question, stored)):
                return stored
            with self._cache_writes.first_alone(prompt, choice) as begun:
                reply = self._call(question, prompt, choice, begun)
            text = reply.text[:STORED_REPLY].encode(errors="replace").decode()
            exchange = Exchange(text=text, fault=reply.fault, attempt=self._answers.attempt)
            self._answers.put(key, exchange)
        self._meter.record(choice.name, reply.tokens)
        return exchange

    def _deserves_another(self, question: Question[Any], stored: Exchange) -> bool:
        """A stored failure must not make a run impossible to resume."""
        reply, faults = _read(question, stored)
        usable = reply is not None and (question.salvageable or not faults)
        return not usable and (question.essential or stored.attempt != self._answers.attempt)

    def _call(self, question: Question[Any], prompt: Prompt, choice: ModelChoice, begun: Callable[[], None]) -> Reply:
        failures, answered = 0, 0
        while True:
            try:
                with self._throttle.slot():
                    self._may_call(prompt, choice)
                    return self._context.model(choice.provider).reply(question, prompt, choice, begun)
            except Stopped as stop:
                self._stop(stop)
                raise
            except Busy as busy:
                # Members compete for one rate limit. While any of them is being served, there is no outage.
                before, answered = answered, self._meter.total().calls
                failures = 1 if answered > before else failures + 1
                self._wait_out(busy, failures, prompt, choice)

    def _may_call(self, prompt: Prompt, choice: ModelChoice) -> None:
        if self._halt:
            raise type(self._halt)(*self._halt.args)
        if self._out_of_time(prompt):
            raise Pending
        self._meter.check(choice.name)

    def _out_of_time(self, prompt: Prompt, after: float = 0) -> bool:
        longest = max(self._context.limits.call_seconds, prompt.max_tokens / SLOW_WRITING)
        return self._context.seconds_left() < after + longest + WRAP_UP

    def _wait_out(self, busy: Busy, failures: int, prompt: Prompt, choice: ModelChoice) -> None:
        # Jitter comes on top of the service's own figure, or everything that it refused would return at once.
        backoff = self._context.limits.backoff_seconds * 2 ** (failures - 1) * random.uniform(0.5, 1)
        wait = min(LONGEST_WAIT, (busy.retry_after or 0) + backoff)
        late = self._out_of_time(prompt, after=wait)
        # Timeouts can use up a Lambda before they use up our patience, and Pending would start them over for ever.
        if failures >= PATIENCE or (late and failures > 1):
            outage = Outage(f"{choice.name} is not answering ({busy}). Run again to resume.")
            self._stop(outage)
            raise outage
        if late:
            raise Pending
        self._halted.wait(wait)

    def _stop(self, cause: Exception) -> None:
        self._halt = self._halt or cause
        self._halted.set()


def _read(question: Question[F], exchange: Exchange) -> tuple[F | None, list[str]]:
    """The reply, if it is well formed, and what is wrong with it."""
    if exchange.fault:
        return None, [exchange.fault]
    try:
        reply = cast(F, question.form.model_validate_json(exchange.text))
    except ValidationError as invalid:
        return None, [f"{'.'.join(map(str, e['loc'])) or 'the reply'}: {e['msg']}" for e in invalid.errors()[:3]]
    return reply, question.faults(reply)
