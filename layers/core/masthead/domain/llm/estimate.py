"""What a week will cost, worked out before any call."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from masthead.domain.evaluation.verdicts import blocks
from masthead.domain.llm.models import Job, Models, Price, Tokens, Usage
from masthead.domain.panel.panel import Member, Panel

CHARACTERS_A_TOKEN = 4
THINKING = 500  # tokens a call, for the higher figure
VERDICT = 250  # tokens
_INSTRUCTIONS = 700  # tokens of a debate prompt's system part and schema
_PERSONA = 550


@dataclass(frozen=True)
class Calls:
    """Some calls that are much alike. Sizes are tokens a call."""

    stage: str
    job: Job
    count: float
    own: float  # the part of the prompt that is paid for in full
    output: float
    cached: float = 0
    writers: float = 1  # how many of the calls write the cached part; the rest read it
    member: Member | None = None

    def usage(self, models: Models, prices: Mapping[str, Price], thinking: int = 0) -> Usage:
        model = models.choose(self.job, self.member.id if self.member else None).name
        written = self.cached * min(1, self.writers / self.count)
        mean = Tokens(
            input=round(self.own),
            cache_write=round(written),
            cache_read=round(self.cached - written),
            output=round(self.output) + thinking,
        )
        one = Usage.of_call(model, mean, prices)
        tokens = Tokens(**{name: round(count * self.count) for name, count in mean})
        return Usage(calls=round(self.count), tokens=tokens, usd=one.usd * self.count, unpriced=one.unpriced)


@dataclass(frozen=True)
class Estimate:
    stages: Mapping[str, Usage]
    with_thinking: Usage

    @property
    def usage(self) -> Usage:
        return sum(self.stages.values(), Usage())


def priced(calls: Sequence[Calls], models: Models, prices: Mapping[str, Price]) -> Estimate:
    made = [some for some in calls if some.count]
    stages: dict[str, Usage] = {}
    for some in made:
        stages[some.stage] = stages.get(some.stage, Usage()) + some.usage(models, prices)
    return Estimate(stages, sum((some.usage(models, prices, THINKING) for some in made), Usage()))


def classification_calls(articles: Sequence[float]) -> Iterator[Calls]:
    """Both passes, for articles of these sizes."""
    if articles:
        yield Calls("Classification", "classify", 2 * len(articles), own=fmean(articles) + 450, output=40)


def verdict_calls(
    panel: Panel, models: Models, articles: Sequence[float], rubric: float, personas: Mapping[str, float]
) -> Iterator[Calls]:
    """Members who share a model share the one write of each article to the cache."""
    chosen = [models.choose("verdict", judge.id) for judge in panel.judges]
    count, article = len(articles), fmean(articles)
    for judge, model in zip(panel.judges, chosen, strict=True):
        writers = count / chosen.count(model) * article / (rubric + article) + 1  # the rubric is written once
        yield Calls("Verdicts", "verdict", count, personas[judge.id], VERDICT, rubric + article, writers, judge)
    for block in blocks(articles):
        own = _INSTRUCTIONS + _PERSONA + 60 * len(block)
        yield Calls("Verdicts", "edit", 1, own, output=300 + 10 * len(block), member=panel.moderator)


def debate_calls(panel: Panel, articles: Sequence[float]) -> Iterator[Calls]:
    """A typical week from the shortlist on. What will be said is not known yet, so the small sizes are round."""
    article, editor = fmean(articles), panel.moderator
    seats = min(len(articles), panel.scoring.seats)
    disputes = min(seats, panel.rules.disputes)
    pieces = min(seats, panel.rules.deep_dives + panel.rules.reading_stack) + len(panel.columns)
    sources, asked = _INSTRUCTIONS + seats * article, _INSTRUCTIONS + _PERSONA

    for judge in panel.judges:
        yield Calls("Debate", "debate", 1, asked + 220 * seats, output=45 * seats, member=judge)
        yield Calls("Debate", "debate", 1, asked + 190 * seats, output=100, member=judge)
    yield Calls("Debate", "edit", min(1, disputes), asked + 400 * seats, output=350, member=editor)
    yield Calls("Debate", "debate", 7 * disputes, own=1_400, output=250, cached=sources)
    yield Calls("Debate", "edit", disputes, own=1_400, output=40, member=editor)
    yield Calls("Debate", "check", 6 * disputes, own=200, output=40, cached=_INSTRUCTIONS)
    yield Calls("Debate", "edit", 2, 1_000 + 150 * seats, output=150, cached=sources, member=editor)

    printed = asked + min(seats, pieces) * article
    yield Calls("Draft", "edit", 1, asked + 200 * seats, output=600, member=editor)
    yield Calls("Draft", "edit", pieces, own=500, output=300, cached=printed, member=editor)

    yield Calls("Review", "check", 3 * pieces, own=200, output=40, cached=_INSTRUCTIONS)
    yield Calls("Review", "review", 5, 260 * pieces, output=150, cached=sources + 400 * seats, member=panel.reviewer)
