"""First verdicts: each member alone with one article."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, TypeVar

from masthead.domain.evidence.flags import Flag
from masthead.domain.panel.panel import Rules
from masthead.domain.values import Value

Act = Literal["STRONG_PICK", "RECOMMEND", "CONDITIONAL", "SKIP"]
Skip = Literal["not_for_me", "objection"]
T = TypeVar("T")

BLOCK = 120  # articles; small enough that a cached article is read by everyone before it expires
QUORUM = 2 / 3


class Tension(Value):
    """Whom a member expects to disagree, and on what."""

    member: str
    about: str


class Verdict(Value):
    article: str
    member: str
    act: Act
    skip: Skip | None = None
    stated_confidence: int
    confidence: int  # calibrated: the one that the rules use
    assessment: str
    angle: str = ""
    tensions: tuple[Tension, ...] = ()
    from_article: tuple[int, ...] = ()  # only numbers that exist
    from_experience: str = ""
    case_against: str = ""  # the contrarian's, for what the curator marked up
    flags: tuple[Flag, ...] = ()
    close: bool = False  # from a close reading, which replaced the member's first

    @property
    def backs(self) -> bool:
        return self.act in ("STRONG_PICK", "RECOMMEND")

    @property
    def objects(self) -> bool:
        return self.act == "SKIP" and self.skip == "objection"

    @property
    def warmth(self) -> tuple[int, int]:
        """Sorts from the firmest objection to the firmest backing."""
        if self.objects:
            return -1, -self.confidence
        return ("SKIP", "CONDITIONAL", "RECOMMEND", "STRONG_PICK").index(self.act), self.confidence


class Absence(Value):
    """A verdict that could not be had. It is never counted as a SKIP."""

    article: str
    member: str
    reason: str


def calibrate(stated: int, citations: int, flags: Iterable[Flag], rules: Rules) -> int:
    """Confidence is capped by the evidence that came with it."""
    if citations == 0 or any(flag.kind == "figure" and flag.rejects for flag in flags):
        return min(stated, rules.uncited_cap)
    return min(stated, rules.one_citation_cap) if citations == 1 else stated


def contested(verdicts: Iterable[Verdict], rules: Rules) -> bool:
    """One member backs it and another objects, both with conviction."""
    firm = [verdict for verdict in verdicts if verdict.confidence > rules.contested_above]
    return any(verdict.backs for verdict in firm) and any(verdict.objects for verdict in firm)


def by_article(verdicts: Iterable[Verdict]) -> dict[str, list[Verdict]]:
    """Each article's verdicts, warmest first. An article that has none gives an empty list."""
    grouped: dict[str, list[Verdict]] = defaultdict(list)
    for verdict in sorted(verdicts, key=lambda verdict: verdict.warmth, reverse=True):
        grouped[verdict.article].append(verdict)
    return grouped


def has_quorum(given: int, expected: int) -> bool:
    return given >= expected * QUORUM - 1e-9


def blocks(items: Sequence[T]) -> list[Sequence[T]]:
    """Split into the fewest equal blocks of at most BLOCK."""
    count = -(-len(items) // BLOCK)
    return [items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count)]


def reading_order(items: Sequence[T], seat: int, seats: int) -> list[T]:
    """Each member starts at its own offset in each block, so one writes an article's cache entry and the
    rest read it, without any branch waiting for another."""
    order: list[T] = []
    for block in blocks(items):
        offset = len(block) * seat // seats
        order += [*block[offset:], *block[:offset]]
    return order
