"""Many items in order, on two tracks: what the panel agrees on, and what one member alone believes in.

Points only order the items within a group. Every member's answer is kept, and none is merged with another.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from statistics import fmean
from typing import Literal, assert_never

from masthead.domain.articles.documents import Citation
from masthead.domain.ask.items import Call
from masthead.domain.evaluation.verdicts import has_quorum
from masthead.domain.evidence.flags import Flag
from masthead.domain.panel.panel import Panel, Track
from masthead.domain.values import Value

Answer = Literal["strong_yes", "yes", "maybe", "no"]


class Item(Value):
    id: str  # sorts in the order given
    name: str
    sources: tuple[str, ...]
    call: Call | None = None  # the owner's own
    cells: tuple[tuple[str, str], ...] = ()  # its row, if it is one


class ItemVerdict(Value):
    """One member's answer on one item, given alone."""

    item: str
    member: str
    answer: Answer
    confidence: int  # calibrated
    reason: str
    next_step: str = ""
    citations: tuple[Citation, ...] = ()  # only those that exist
    flags: tuple[Flag, ...] = ()

    @property
    def backs(self) -> bool:
        return self.answer in ("strong_yes", "yes")

    @property
    def words(self) -> str:
        return self.answer.replace("_", " ")

    @property
    def is_printable(self) -> bool:
        """Its words are not if they hold a figure or a quotation that the item lacks."""
        return not any(flag.rejects for flag in self.flags)


class Group(Enum):
    """In the order printed. The value is the title, and the name in lower case is what scripts read."""

    YOUR_YES = "You said yes"
    AGREED = "Most of the panel backs these"
    LONE = "One member alone believes in these"
    REST = "The panel does not back these"
    UNJUDGED = "Too few members answered"
    YOUR_NO = "You said no"


@dataclass(frozen=True)
class Ranked:
    rank: int
    item: Item
    by_panel: Group  # where the verdicts alone would put it
    verdicts: tuple[ItemVerdict, ...]  # warmest first

    @property
    def group(self) -> Group:
        return _by_call(self.item.call) or self.by_panel

    @property
    def overrules_the_panel(self) -> bool:
        return (self.item.call, self.by_panel) in (("yes", Group.REST), ("yes", Group.LONE), ("no", Group.AGREED))

    @property
    def next_step(self) -> str:
        """The coolest member's, since that is the doubt to settle."""
        return next((v.next_step for v in reversed(self.verdicts) if v.next_step and v.is_printable), "")


def ranked(items: Iterable[Item], verdicts: Iterable[ItemVerdict], panel: Panel) -> list[Ranked]:
    """The owner's call outweighs the panel. Ties go to the surer backers, then to the order given."""
    track, given = panel.scoring.found, dict[str, list[ItemVerdict]]()
    for verdict in sorted(verdicts, key=lambda verdict: (-_points(verdict.answer, track), -verdict.confidence)):
        given.setdefault(verdict.item, []).append(verdict)
    order = sorted(items, key=lambda item: _place(item, given, panel))
    return [
        Ranked(rank, item, _by_panel(given.get(item.id, ()), panel), tuple(given.get(item.id, ())))
        for rank, item in enumerate(order, 1)
    ]


def _place(item: Item, given: Mapping[str, Sequence[ItemVerdict]], panel: Panel) -> tuple[int, float, int, str]:
    """Points are for each member who answered, because a missing verdict is not a no."""
    verdicts = given.get(item.id, ())
    group = _by_call(item.call) or _by_panel(verdicts, panel)
    points = fmean([_points(verdict.answer, panel.scoring.found) for verdict in verdicts] or [0])
    conviction = sum(v.confidence if v.backs else -v.confidence for v in verdicts if v.answer != "maybe")
    return list(Group).index(group), -points, -conviction, item.id


def _by_call(call: Call | None) -> Group | None:
    if call is None:
        return None
    return Group.YOUR_YES if call == "yes" else Group.YOUR_NO


def _by_panel(verdicts: Sequence[ItemVerdict], panel: Panel) -> Group:
    if not has_quorum(len(verdicts), len(panel.judges)):
        return Group.UNJUDGED
    backers = sum(verdict.backs for verdict in verdicts)
    if backers * 2 > len(verdicts):
        return Group.AGREED
    return Group.LONE if backers == 1 else Group.REST


def _points(answer: Answer, track: Track) -> int:
    match answer:
        case "strong_yes":
            return track.strong_pick
        case "yes":
            return track.recommend
        case "maybe":
            return track.conditional
        case "no":
            return 0
    assert_never(answer)
