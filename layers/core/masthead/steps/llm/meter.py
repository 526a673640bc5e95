"""Counts what one invocation spends, and stops it when the budget that it shares with others is gone."""

import threading
import time
import uuid
from collections.abc import Mapping
from dataclasses import dataclass

from masthead.domain.errors import Stopped
from masthead.domain.llm.models import Price, Spending, Tokens, Usage
from masthead.store.repository import Repository

BETWEEN_LOOKS = 0.001  # of the budget: a look before every call would be a thousand queries a week


@dataclass(frozen=True)
class Budget:
    dollars: float | None
    setting: str  # the one to raise


class Meter:
    """Each invocation keeps its own line in the ledger, so parallel Lambdas never write the same item."""

    def __init__(self, ledger: Repository[Spending], stage: str, budget: Budget, prices: Mapping[str, Price]) -> None:
        self._ledger, self._stage, self._budget, self._prices = ledger, stage, budget, prices
        self._line = f"{stage}#{uuid.uuid4().hex}"
        self._started = time.time()
        self._usage = Usage()
        self._next_look = 0.0  # at the ledger, once this invocation has spent so many dollars
        self._lock = threading.Lock()

    def record(self, model: str, tokens: Tokens) -> None:
        with self._lock:
            self._usage += Usage.of_call(model, tokens, self._prices)
            spending = Spending(stage=self._stage, usage=self._usage, started=self._started, ended=time.time())
            self._ledger.put(spending, self._line)

    def total(self) -> Usage:
        """Of every invocation that shares the ledger."""
        return sum((line.usage for line in self._ledger.values()), Usage())

    def check(self, model: str) -> None:
        """Called before each call, so little but the calls already in flight can pass the budget."""
        if self._budget.dollars is None or self._prices[model].is_free:
            return
        if self._usage.usd < self._next_look:
            return
        own, spent = self._usage.usd, self.total().usd
        if spent >= self._budget.dollars:
            raise Stopped(
                f"The budget of ${self._budget.dollars:.2f} is spent (${spent:.2f}), and the work so far is kept. "
                f"Raise {self._budget.setting} and run the same command to go on."
            )
        self._next_look = own + min(self._budget.dollars * BETWEEN_LOOKS, self._budget.dollars - spent)
