"""What the steps need from the world: one table, models, and something that runs executions."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from masthead.domain.llm.models import ModelChoice, Tokens
from masthead.prompts.question import Prompt, Question

ITEM_LIMIT = 390_000  # bytes of body: DynamoDB's 400 KB, less room for the keys


@dataclass(frozen=True, slots=True)
class Item:
    partition: str
    key: str
    body: str  # JSON
    format: int


class Table(Protocol):
    """Reads are consistent. Every adapter refuses a body over ITEM_LIMIT, so data fits either home."""

    def get(self, partition: str, key: str) -> Item | None: ...

    def put(self, item: Item) -> None: ...

    def swap(self, item: Item, expected: Item | None) -> bool:
        """Put only if what is stored is `expected` (None: nothing). Says whether it was."""

    def delete(self, partition: str, key: str) -> None: ...

    def query(self, partition: str, start: str, end: str) -> Iterator[Item]:
        """The items with `start <= key <= end`, in key order."""

    def scan(self) -> Iterator[Item]:
        """Everything, in no set order. For export only."""


@dataclass(frozen=True, slots=True)
class Reply:
    """A call that was answered, and so paid for."""

    text: str
    tokens: Tokens = field(default_factory=Tokens)
    fault: str = ""  # why the text cannot be used: cut off, refused


class Busy(Exception):
    """No reply this time: a rate limit, an overload, a timeout or a broken connection."""

    def __init__(self, cause: str, *, retry_after: float | None = None, throttled: bool = False) -> None:
        super().__init__(cause)
        self.retry_after = retry_after  # seconds
        self.throttled = throttled  # the service asked for less traffic (429, 529)


class Declined(Exception):
    """The model does not answer this kind of question. The step takes its plain default."""


@dataclass(frozen=True)
class Access:
    """Settings and keys go by their names in the environment, wherever they are kept."""

    settings: Mapping[str, str]
    secret: Callable[[str], str | None]
    how_to_set: Callable[[str], str]  # the cure for a missing or wrong key, without its full stop
    call_seconds: float
    concurrency: int


class Model(Protocol):
    """Safe to call from several threads. Retrying is the caller's business."""

    free: bool  # it runs on the curator's own machines, so it needs no price

    def reply(self, question: Question[Any], prompt: Prompt, choice: ModelChoice, begun: Callable[[], None]) -> Reply:
        """Raises Busy, Declined, or Stopped when no call can succeed (a rejected key, an unknown model).

        A provider that can tell calls `begun` as the reply starts: from then on, its prompt is in the cache.
        """

    def verify(self, name: str) -> None:
        """Check the key and the model's name, as far as that costs nothing. Raises Stopped or Busy."""


@dataclass(frozen=True, slots=True)
class Execution:
    status: Literal["running", "succeeded", "failed"]
    cause: str = ""


class Executions(Protocol):
    def start(self, name: str, payload: dict[str, Any]) -> str:
        """Start the week's state machine, and give the execution's ARN."""

    def describe(self, arn: str) -> Execution | None:
        """None when there is no such execution."""

    def summaries(self, arn: str) -> list[str]:
        """The line that each finished step has given so far."""
