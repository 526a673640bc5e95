"""Round 2: one proposition, two sides, and two exits for each. No vote or mean settles anything."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from masthead.domain.articles.documents import Citation, Evidence, passage
from masthead.domain.articles.words import words_in
from masthead.domain.evidence.flags import Flag
from masthead.domain.values import Value

Stance = Literal["affirm", "deny"]
STANCES: tuple[Stance, ...] = ("affirm", "deny")
Outcome = Literal["resolved", "unresolved", "dropped", "unchecked"]
Origin = Literal["contradiction", "flagged", "assigned", "conflict", "view"]  # the last two are a question's
Basis = Literal["evidence", "absence"]
SideExit = Literal[
    "stands",
    "withdrew",
    "no_evidence",  # withdrawn for want of evidence
    "absent",  # the advocate gave no usable reply, which is not a withdrawal
    "unchecked",  # the check of its citations gave no usable reply, which is neither a pass nor a withdrawal
]

CITATIONS_TO_STAND = 2
RESTATEMENT = 0.8  # the share of words that two sentences have in common


class Side(Value):
    member: str
    first_position: str  # what the member said before any debate, and must defend; none if it was assigned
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
    """In format 1, a point that was found to be no dispute, because both sides could be true."""

    articles: tuple[str, ...]
    text: str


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
    exit: SideExit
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


class SummingUp(Value):
    """The moderator's last word on a dispute. It decides nothing."""

    affirm_is_right_that: str
    deny_is_right_that: str
    would_be_settled_by: str


class Contest(Value):
    """A dispute as it was argued."""

    dispute: Dispute
    reframed_from: str | None = None  # in format 1, the proposition before the moderator changed it
    turns: tuple[Turn, ...] = ()
    question: str = ""  # the moderator's, which opened a second exchange
    affirm: Closing
    deny: Closing
    summing_up: SummingUp | None = None

    def closing(self, stance: Stance) -> Closing:
        return self.affirm if stance == "affirm" else self.deny

    @property
    def outcome(self) -> Outcome:
        if self.affirm.stands and self.deny.stands:
            return "unresolved"
        if "unchecked" in (self.affirm.exit, self.deny.exit):
            return "unchecked"
        one_stands = self.affirm.stands or self.deny.stands
        return "resolved" if one_stands and (self.affirm.withdrew or self.deny.withdrew) else "dropped"

    @property
    def is_real(self) -> bool:
        """Members really differed over a claim about the world, so it is of interest to a reader."""
        return self.dispute.framed and self.dispute.origin != "assigned"

    @property
    def is_open(self) -> bool:
        """Readers are told that it is unresolved."""
        return self.is_real and self.outcome == "unresolved"


class Challenge(Value):
    contests: tuple[Contest, ...] = ()


def opposite(stance: Stance) -> Stance:
    return "deny" if stance == "affirm" else "affirm"


def overlap(first: str, second: str) -> float:
    """The share of the shorter text's words that the other has too."""
    one, other = (set(words_in(text)) for text in (first, second))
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
