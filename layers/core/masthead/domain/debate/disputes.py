"""Round 2: one proposition, two sides, and two exits for each. No vote or mean settles anything."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from masthead.domain.articles.documents import Citation, Evidence, passage
from masthead.domain.evidence.flags import Flag
from masthead.domain.values import Value

Stance = Literal["affirm", "deny"]
STANCES: tuple[Stance, ...] = ("affirm", "deny")
Outcome = Literal["resolved", "unresolved", "dropped"]
Origin = Literal["contradiction", "flagged", "assigned", "conflict", "view"]  # the last two are a question's
Basis = Literal["evidence", "absence"]

CITATIONS_TO_STAND = 2
RESTATEMENT = 0.8  # the share of words that two sentences have in common


class Side(Value):
    member: str
    first_position: str  # what the member said before any debate, and must defend
    citations: tuple[Citation, ...] = ()  # what that rested on
    backs: str | None = None  # the source whose place in the issue rides on this side


class Dispute(Value):
    origin: Origin
    articles: tuple[str, ...]
    proposition: str
    framed: bool = False  # the moderator worded the proposition; otherwise code did
    affirm: Side
    deny: Side

    def side(self, stance: Stance) -> Side:
        return self.affirm if stance == "affirm" else self.deny


class Caveat(Value):
    """Two points that can both be true are no dispute: the second prints with the pick."""

    articles: tuple[str, ...]
    text: str

    def printed_with(self, printed: Collection[str]) -> str | None:
        return next((article for article in self.articles if article in printed), None)


class Framing(Value):
    disputes: tuple[Dispute, ...] = ()
    caveats: tuple[Caveat, ...] = ()


class Turn(Value):
    stance: Stance
    exchange: int
    argument: str
    citations: tuple[Citation, ...] = ()
    flags: tuple[Flag, ...] = ()


class Struck(Value):
    """A citation that did not count."""

    citation: Citation
    reason: str


class Closing(Value):
    # no_evidence: withdrawn for want of evidence. absent: no usable reply, which is not a withdrawal.
    exit: Literal["stands", "withdrew", "no_evidence", "absent"]
    point: str = ""  # one sentence, for print
    basis: Basis = "evidence"
    citations: tuple[Citation, ...] = ()  # those that counted
    struck: tuple[Struck, ...] = ()
    flags: tuple[Flag, ...] = ()

    @property
    def stands(self) -> bool:
        return self.exit == "stands"

    @property
    def withdrew(self) -> bool:
        return self.exit in ("withdrew", "no_evidence")


class Contest(Value):
    """A dispute as it was argued. If it was reframed, `dispute` has the final proposition."""

    dispute: Dispute
    reframed_from: str | None = None
    turns: tuple[Turn, ...] = ()
    affirm: Closing
    deny: Closing

    def closing(self, stance: Stance) -> Closing:
        return self.affirm if stance == "affirm" else self.deny

    @property
    def outcome(self) -> Outcome:
        if self.affirm.stands and self.deny.stands:
            return "unresolved"
        one_stands = self.affirm.stands or self.deny.stands
        return "resolved" if one_stands and (self.affirm.withdrew or self.deny.withdrew) else "dropped"


class Challenge(Value):
    contests: tuple[Contest, ...] = ()


def opposite(stance: Stance) -> Stance:
    return "deny" if stance == "affirm" else "affirm"


def overlap(first: str, second: str) -> float:
    """The share of the shorter text's words that the other has too."""
    one, other = (set(re.findall(r"\w+", text.casefold())) for text in (first, second))
    return len(one & other) / max(1, min(len(one), len(other)))


def independent(citations: Iterable[Citation], evidence: Evidence) -> list[Citation]:
    """Leave out each citation that only restates an earlier one."""
    kept: list[Citation] = []
    for citation in citations:
        text = passage(citation, evidence)
        if all(overlap(text, passage(other, evidence)) < RESTATEMENT for other in kept):
            kept.append(citation)
    return kept


def evicted(contests: Sequence[Contest], protected: Collection[str]) -> set[str]:
    """The sources whose backer withdrew against a standing objection. An assigned dispute evicts nothing."""
    return {
        backed
        for contest in contests
        if contest.outcome == "resolved" and contest.dispute.origin != "assigned"
        for stance in STANCES
        if contest.closing(stance).withdrew
        and (backed := contest.dispute.side(stance).backs)
        and backed not in protected
    }
