"""Round 3: the thesis, and what each member said of it."""

from collections.abc import Iterable
from typing import Literal

from masthead.domain.articles.documents import Citation
from masthead.domain.debate.disputes import overlap
from masthead.domain.evidence.flags import Flag
from masthead.domain.evidence.prose import Paragraph
from masthead.domain.values import Value

REPEAT = 0.8  # the share of words at which a thesis repeats another


class Claim(Value):
    text: str
    citations: tuple[Citation, ...] = ()
    opening: tuple[Paragraph, ...] = ()  # the case for it, with which the issue opens


class Response(Value):
    member: str
    stance: Literal["endorse", "push_back"]
    point: str
    wrong_if: str = ""  # what would prove the thesis wrong; an endorsement must name it
    flags: tuple[Flag, ...] = ()


class ThesisRound(Value):
    proposed: Claim | None = None
    responses: tuple[Response, ...] = ()
    thesis: Claim | None = None
    objection: Response | None = None  # the strongest that remains
    no_conclusion: str = ""  # why there is no thesis

    def ending_in(self, thesis: Claim | None) -> "ThesisRound":
        return ThesisRound(
            proposed=self.proposed,
            responses=self.responses,
            thesis=thesis,
            objection=self.objection,
            no_conclusion=self.no_conclusion,
        )


def repeated(thesis: str, recent: Iterable[str]) -> str | None:
    """The recent thesis that this one says again, if any."""
    return next((earlier for earlier in recent if overlap(thesis, earlier) >= REPEAT), None)
