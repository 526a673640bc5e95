"""Round 1: each member says in or out of each shortlisted story, and yes or no to each proposition."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from masthead.domain.evaluation.verdicts import Verdict, contested
from masthead.domain.evidence.flags import Flag
from masthead.domain.panel.panel import Rules
from masthead.domain.values import Value

Position = Literal["in", "out", "no_view"]
Belief = Literal["yes", "no", "no_view"]


class Take(Value):
    article: str
    member: str
    position: Position
    confidence: int
    line: str = ""
    flags: tuple[Flag, ...] = ()


class Opinion(Value):
    """A member's answer to a thread's proposition."""

    thread: int  # its place among the threads
    member: str
    belief: Belief
    confidence: int
    reason: str = ""


class QuickTakes(Value):
    takes: tuple[Take, ...] = ()
    opinions: tuple[Opinion, ...] = ()
    locked: tuple[str, ...] = ()  # backed, and nobody objects
    flagged: tuple[str, ...] = ()  # contested now, or in the first verdicts


def first_position(verdict: Verdict) -> Take:
    position: Position = "in" if verdict.backs else "out" if verdict.objects else "no_view"
    return Take(article=verdict.article, member=verdict.member, position=position, confidence=verdict.confidence)


def tally(
    articles: Iterable[str],
    takes: Sequence[Take],
    verdicts: Mapping[str, Sequence[Verdict]],
    rules: Rules,
    opinions: Iterable[Opinion] = (),
) -> QuickTakes:
    locked, flagged = [], []
    for article in articles:
        on_it = [take for take in takes if take.article == article]
        held = {take.position for take in on_it}
        firmly = {take.position for take in on_it if take.confidence > rules.contested_above}
        if firmly >= {"in", "out"} or contested(verdicts.get(article, ()), rules):
            flagged.append(article)
        elif "in" in held and "out" not in held:
            locked.append(article)
    return QuickTakes(takes=tuple(takes), opinions=tuple(opinions), locked=tuple(locked), flagged=tuple(flagged))
