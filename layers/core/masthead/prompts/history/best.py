"""The backtest's plain rival to the panel: one prompt that picks the issue."""

from collections.abc import Mapping
from dataclasses import dataclass

from masthead.domain.articles.documents import Evidence
from masthead.domain.history.summary import clipped
from masthead.prompts.question import Form, Question

POOL_TEXT = 320_000  # characters: about 80,000 tokens, so that the largest pool fits one call with its titles


class Choice(Form):
    article: str
    reason: str


class BestFew(Form):
    picks: list[Choice]


@dataclass(frozen=True, kw_only=True)
class PickBest(Question[BestFew]):
    form, template, job = BestFew, "history/best.md", "edit"
    salvageable = essential = True  # no reply must not be scored as a poor choice

    evidence: Evidence
    openings: Mapping[str, str]
    size: int

    def picks(self, reply: BestFew) -> tuple[str, ...]:
        return tuple(dict.fromkeys(pick.article for pick in reply.picks if pick.article in self.evidence))[: self.size]

    def faults(self, reply: BestFew) -> list[str]:
        due = min(self.size, len(self.evidence))
        return [f"give the ids of {due} different stories from those listed"] if len(self.picks(reply)) < due else []


def openings(evidence: Evidence) -> dict[str, str]:
    """As much of each article as an equal share of the prompt holds."""
    return {article: clipped(document.text, POOL_TEXT // len(evidence)) for article, document in evidence.items()}
