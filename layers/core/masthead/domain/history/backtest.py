"""Comparing ways of choosing an issue, on stored weeks whose marks are hidden."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Literal, get_args

from masthead.domain.errors import MastheadError
from masthead.domain.evaluation.survey import Survey
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.history.summary import IssueSummary, Share
from masthead.domain.llm.models import Models, Usage
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.run import Source
from masthead.domain.values import Value

Selector = Literal["extractive", "one_prompt", "vote", "panel"]
SELECTORS: tuple[Selector, ...] = get_args(Selector)
NEED_A_LANGUAGE_MODEL: tuple[Selector, ...] = ("one_prompt", "panel")


@dataclass(frozen=True)
class PastWeek:
    date: dt.date
    sources: Mapping[str, Source]  # with no marks or notes
    wanted: frozenset[str]  # the curator's picks, which no selector sees
    survey: Survey  # the stored one, so that every selector's themes are counted by the same map
    summary: IssueSummary | None

    def themes(self, picks: Sequence[str]) -> list[str]:
        return [self.survey.theme(self.sources[article]).casefold() for article in picks]


class Selected(Value):
    """What one selector chose in one week, lead first, and what that cost."""

    picks: tuple[str, ...]
    usage: Usage


@dataclass(frozen=True)
class Result:
    selector: Selector
    weeks: Sequence[Selected]
    recall: Share  # of the curator's picks
    themes: float  # in a week, on average
    repeats: Share  # of each week's themes, those that the selector also ran the week before
    repeated_leads: Share
    usage: Usage


def selectors_for(models: Models, named: Collection[str]) -> list[Selector]:
    """Those named, or else all that the model can play."""
    able = [selector for selector in SELECTORS if not (models.provisional and selector in NEED_A_LANGUAGE_MODEL)]
    if unable := [name for name in named if name not in able]:
        raise MastheadError(f"The selector {unable[0]} needs a language model. Name one, as in --model claude.")
    return [selector for selector in able if selector in named] if named else able


def issue_size(panel: Panel) -> int:
    return panel.rules.deep_dives + panel.rules.reading_stack


def majority_vote(verdicts: Mapping[str, Sequence[Verdict]], size: int) -> tuple[str, ...]:
    """The stories with the most backers. Ties go to more STRONG_PICKs, then surer backers, then the id."""
    backers = {article: [verdict for verdict in on_it if verdict.backs] for article, on_it in verdicts.items()}

    def order(article: str) -> tuple[int, int, int, str]:
        votes = backers[article]
        return -len(votes), -sum(v.act == "STRONG_PICK" for v in votes), -sum(v.confidence for v in votes), article

    return tuple(sorted((article for article in backers if backers[article]), key=order)[:size])


def result(selector: Selector, weeks: Sequence[PastWeek], choices: Sequence[Selected]) -> Result:
    played = list(zip(weeks, choices, strict=True))
    themes = [week.themes(chosen.picks) for week, chosen in played]
    return Result(
        selector=selector,
        weeks=choices,
        recall=Share.of(article in chosen.picks for week, chosen in played for article in week.wanted),
        themes=fmean(len(set(of_week)) for of_week in themes),
        repeats=Share.of(theme in before for before, after in pairwise(themes) for theme in set(after)),
        repeated_leads=Share.of(before[0] == after[0] for before, after in pairwise(themes) if before and after),
        usage=sum((chosen.usage for chosen in choices), Usage()),
    )


def chance_recall(weeks: Sequence[PastWeek], size: int) -> float | None:
    """What picking blindly would recall, on average. None when the curator picked nothing."""
    odds = [min(1, size / len(week.sources)) for week in weeks for _ in week.wanted]
    return fmean(odds) if odds else None
