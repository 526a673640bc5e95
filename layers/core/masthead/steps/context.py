"""What a step is given to work with."""

import datetime as dt
import math
from collections.abc import Callable
from dataclasses import dataclass, field

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, field_validator

from masthead.domain.llm.models import CONTEXT_TOKENS, LIST_PRICES, ModelChoice, Price, Provider
from masthead.domain.values import Value
from masthead.ports import Model, Table
from masthead.store.articles import Articles
from masthead.store.documents import Documents
from masthead.store.marks import Marks
from masthead.store.runs import Runs


class Limits(Value):
    """Each is also a setting: `MASTHEAD_` and its name in capitals."""

    concurrency: PositiveInt = 8  # calls at a time in one step
    call_seconds: PositiveFloat = 180  # the longest that a call may be silent
    backoff_seconds: NonNegativeFloat = 0.5  # the first wait after a failed call; it doubles
    context_tokens: PositiveInt = CONTEXT_TOKENS  # what a model other than Claude can take, prompt and reply together
    run_budget: NonNegativeFloat = 25  # dollars
    day_budget: NonNegativeFloat = 2  # dollars, for one day's classification
    prices: dict[str, Price] = Field(default_factory=lambda: dict(LIST_PRICES))

    @field_validator("prices")
    @classmethod
    def _over_the_list_prices(cls, prices: dict[str, Price]) -> dict[str, Price]:
        return {**LIST_PRICES, **prices}

    def context_of(self, choice: ModelChoice) -> int:
        is_known = choice.provisional or choice.provider == "claude"
        return CONTEXT_TOKENS if is_known else min(self.context_tokens, CONTEXT_TOKENS)

    def for_members(self, members: int) -> "Limits":
        """For one step that asks for several members: as many calls at a time as their own steps would make."""
        return Limits(**self.model_dump(include=set(Limits.model_fields)) | {"concurrency": self.concurrency * members})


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
