"""What a step is given to work with."""

import datetime as dt
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from masthead.domain.llm.models import CONTEXT_TOKENS, LIST_PRICES, Price, Provider
from masthead.ports import Model, Table
from masthead.store.articles import Articles
from masthead.store.documents import Documents
from masthead.store.marks import Marks
from masthead.store.runs import Runs


@dataclass(frozen=True)
class Limits:
    concurrency: int = 8  # calls at a time in one step
    call_seconds: float = 180  # the longest that one call may take
    backoff_seconds: float = 0.5  # the first wait after a failed call; it doubles
    context_tokens: int = CONTEXT_TOKENS  # what the model can take, prompt and reply together
    run_budget: float | None = None  # dollars
    day_budget: float | None = None  # dollars, for one day's classification
    prices: Mapping[str, Price] = field(default_factory=lambda: LIST_PRICES)


@dataclass(frozen=True)
class Context:
    table: Table
    model: Callable[[Provider], Model]
    limits: Limits = field(default_factory=Limits)
    now: Callable[[], dt.datetime] = lambda: dt.datetime.now(dt.UTC)  # the wall clock, whatever --as-of says
    seconds_left: Callable[[], float] = lambda: math.inf  # before the Lambda is stopped
    progress: Callable[[str, int, int], None] = lambda task, done, total: None

    @property
    def articles(self) -> Articles:
        return Articles(self.table)

    @property
    def documents(self) -> Documents:
        return Documents(self.table)

    @property
    def marks(self) -> Marks:
        return Marks(self.table)

    @property
    def runs(self) -> Runs:
        return Runs(self.table)
