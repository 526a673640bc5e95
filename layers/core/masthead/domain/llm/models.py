"""Which model does which job, and what its calls cost."""

from collections.abc import Mapping
from typing import Literal, Self, get_args

from pydantic import Field, NonNegativeFloat

from masthead.domain.values import Value

Job = Literal["classify", "first_reading", "verdict", "debate", "edit", "check", "review"]
JOBS: tuple[Job, ...] = get_args(Job)
Effort = Literal["none", "low", "medium", "high"]  # of thinking
Provider = str  # one of those that the wiring lists

EXTRACTIVE = "extractive"
HAIKU = "claude-haiku-5-5"
SONNET = "claude-sonnet-5-6"
OPUS = ("claude-opus-5-5", "claude-opus-5-6")

BYTES_A_TOKEN = 2.5  # bytes and not characters, because other scripts take more tokens a character
CONTEXT_TOKENS = 150_000  # no call is larger, whatever its model could take
_SECOND_TRY = 2_000  # bytes kept for the reason that is added to one


def reply_limit(context_tokens: int, wanted: int) -> int:
    """In tokens. A small model keeps at most a quarter of its context for the reply."""
    return min(wanted, context_tokens // 4)


def prompt_limit(context_tokens: int, reply_tokens: int) -> int:
    """In bytes."""
    return int((context_tokens - reply_tokens) * BYTES_A_TOKEN) - _SECOND_TRY


class ModelChoice(Value):
    name: str  # "claude-…", "PROVIDER:NAME" or "extractive"
    effort: Effort | None = None

    @property
    def provider(self) -> Provider:
        return "claude" if self.name.startswith("claude-") else self.name.partition(":")[0]

    @property
    def thinks(self) -> bool:
        """Of Claude's models only Haiku can stop. Any other provider's are told to, unless an effort is set."""
        if self.provider == "claude":
            return self.effort != "none" or "haiku" not in self.name
        return self.effort not in (None, "none")

    @property
    def own_name(self) -> str:
        """As its provider knows it."""
        return self.name.removeprefix(f"{self.provider}:")

    @property
    def provisional(self) -> bool:
        """No language model takes part."""
        return self.name == EXTRACTIVE


class Models(Value):
    """The model for each job, and the members who have one of their own."""

    name: str  # as given to --model
    jobs: dict[Job, ModelChoice]  # without "first_reading" when the pool is read once
    members: dict[str, str] = Field(default_factory=dict)

    def choose(self, job: Job, member: str | None = None) -> ModelChoice:
        if job == "first_reading" and not self.reads_twice(member):
            job = "verdict"
        choice = self.jobs[job]
        own = self.members.get(member or "", choice.name)
        # An effort is set for one model, and another may refuse it.
        return choice if own == choice.name else ModelChoice(name=own)

    def reads_twice(self, member: str | None) -> bool:
        """A member with a model of its own reads everything once, on that."""
        return "first_reading" in self.jobs and member not in self.members

    @property
    def in_use(self) -> list[ModelChoice]:
        """Each model, once."""
        names = [*(choice.name for choice in self.jobs.values()), *self.members.values()]
        return [ModelChoice(name=name) for name in dict.fromkeys(names)]

    @property
    def provisional(self) -> bool:
        return all(choice.provisional for choice in self.jobs.values())


class Tokens(Value):
    input: int = 0  # neither written to the cache nor read from it
    cache_write: int = 0
    cache_read: int = 0
    output: int = 0  # thinking included

    def __add__(self, other: Self) -> "Tokens":
        return Tokens(**{name: count + getattr(other, name) for name, count in self})


class Price(Value):
    """Dollars for a million tokens."""

    input: NonNegativeFloat
    output: NonNegativeFloat
    cache_read: NonNegativeFloat | None = None  # as input, unless given
    long_above: int | None = None  # prompt size past which every rate is multiplied
    long_factor: float = 1

    @property
    def is_free(self) -> bool:
        return not (self.input or self.output or self.cache_read)

    def of(self, tokens: Tokens) -> float:
        written = tokens.cache_write * CACHE_WRITE_FACTOR
        read = tokens.cache_read * (self.input if self.cache_read is None else self.cache_read)
        dollars = ((tokens.input + written) * self.input + read + tokens.output * self.output) / 1e6
        prompt = tokens.input + tokens.cache_write + tokens.cache_read
        return dollars * (self.long_factor if self.long_above and prompt > self.long_above else 1)


CACHE_WRITE_FACTOR = 1.25
FREE = Price(input=0, output=0)
LIST_PRICES: Mapping[str, Price] = {
    EXTRACTIVE: FREE,
    HAIKU: Price(input=0.10, output=0.50, cache_read=0.01, long_above=100_000, long_factor=5),
    SONNET: Price(input=2, output=10, cache_read=0.10),
    **dict.fromkeys(OPUS, Price(input=4, output=20, cache_read=0.20)),
}


class Usage(Value):
    """Calls and what they cost. A model with no price is named in `unpriced`, never counted as free."""

    calls: int = 0
    tokens: Tokens = Field(default_factory=Tokens)
    usd: float = 0
    unpriced: tuple[str, ...] = ()

    @classmethod
    def of_call(cls, model: str, tokens: Tokens, prices: Mapping[str, Price]) -> Self:
        if model in prices:
            return cls(calls=1, tokens=tokens, usd=prices[model].of(tokens))
        return cls(calls=1, tokens=tokens, unpriced=(model,))

    def __add__(self, other: Self) -> "Usage":
        return Usage(
            calls=self.calls + other.calls,
            tokens=self.tokens + other.tokens,
            usd=self.usd + other.usd,
            unpriced=tuple(sorted({*self.unpriced, *other.unpriced})),
        )

    @property
    def cost(self) -> str:
        if not self.unpriced:
            return f"${self.usd:.2f}"
        unknown = f"price unknown for {', '.join(self.unpriced)}"
        return f"${self.usd:.2f}, plus {unknown}" if self.usd else unknown


class Spending(Value):
    """What one invocation of one step spent. Times are seconds since the epoch."""

    stage: str
    usage: Usage
    started: float
    ended: float
