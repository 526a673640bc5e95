"""Whether reading twice is working: what a close reading changes, and whether it lets in enough."""

from collections.abc import Sequence

from masthead.domain.history.summary import IssueSummary, Share
from masthead.domain.values import Value

RECENT = 8  # issues
ENOUGH_PICKS = 16
TOO_MANY = 1 / 8  # half of what the last quarter would give if the first reading ranked at random


class CloseReadings(Value):
    overturned: Share  # verdicts that went from backing a story to not, or the other way
    picks_near_the_cut: Share  # printed stories that were among the last quarter to get a close reading
    cure: str = ""


def close_readings(issues: Sequence[IssueSummary]) -> CloseReadings | None:
    """None if no recent issue read twice."""
    recent = [issue for issue in issues[-RECENT:] if issue.overturned.whole]
    if not recent:
        return None
    near = Share.total(issue.near_the_cut for issue in recent)
    too_tight = near.whole >= ENOUGH_PICKS and near.rate > TOO_MANY
    cure = "Good stories may be missing the cut. Raise `close_reading` under [scoring], or use --model thorough."
    return CloseReadings(
        overturned=Share.total(issue.overturned for issue in recent),
        picks_near_the_cut=near,
        cure=cure if too_tight else "",
    )
