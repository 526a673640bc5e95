"""Whether a member's scores have crept up. One rule serves both the member's own reminder and the alarms."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.history.summary import IssueSummary, MemberSummary, Share

LEAST_ISSUES = 3
LATELY = 2  # issues
AT_FIRST = 4  # issues: the oldest remembered, so that a slow creep shows as well as a jump
LEAST_VERDICTS = 12  # lately

STRONG_RISE = 0.10
STANDARD_ERRORS = 3  # a small pool swings by chance
CONFIDENCE_RISE = 8  # points, and more where there are few verdicts
CONFIDENCE_SPREAD = 12  # points: the standard deviation assumed of one member's confidence
# Once a drift is older than the memory there is no rise left to see, so there are ceilings too.
STRONG_CEILING = 0.40
CONFIDENCE_CEILING = 90


@dataclass(frozen=True)
class Scores:
    strong: Share
    confidence: float


@dataclass(frozen=True)
class Drift:
    at_first: Scores
    lately: Scores

    @property
    def strong_rise(self) -> float:
        return self.lately.strong.rate - self.at_first.strong.rate

    @property
    def confidence_rise(self) -> float:
        return self.lately.confidence - self.at_first.confidence

    @property
    def too_generous(self) -> bool:
        overall = Share.total((self.at_first.strong, self.lately.strong)).rate
        rose = self.strong_rise >= max(STRONG_RISE, self._chance(math.sqrt(overall * (1 - overall))))
        return rose or min(overall, self.lately.strong.rate) >= STRONG_CEILING

    @property
    def too_sure(self) -> bool:
        rose = self.confidence_rise >= max(CONFIDENCE_RISE, self._chance(CONFIDENCE_SPREAD))
        return rose or self.lately.confidence >= CONFIDENCE_CEILING

    def _chance(self, spread: float) -> float:
        """The largest rise that chance would explain."""
        return STANDARD_ERRORS * spread * math.sqrt(1 / self.at_first.strong.whole + 1 / self.lately.strong.whole)


def drift(member: str, issues: Sequence[IssueSummary]) -> Drift | None:
    """None with too little history. `issues` are oldest first."""
    own = [issue.members[member] for issue in issues if member in issue.members]
    if len(own) < LEAST_ISSUES:
        return None
    lately = _scores(own[-LATELY:])
    return Drift(_scores(own[:-LATELY][:AT_FIRST]), lately) if lately.strong.whole >= LEAST_VERDICTS else None


def _scores(weeks: Sequence[MemberSummary]) -> Scores:
    strong = Share.total(week.strong for week in weeks)
    return Scores(strong, sum(week.confidence * week.strong.whole for week in weeks) / strong.whole)
