"""What some calls will cost, worked out before any is made."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from masthead.domain.llm.models import Job, Models, Price, Tokens, Usage
from masthead.domain.panel.panel import Member

THINKING = 500  # tokens in each call that thinks, for the higher figure


@dataclass(frozen=True)
class Calls:
    """Some calls that are much alike. Sizes are tokens a call."""

    stage: str
    job: Job
    count: float
    own: float  # the part of the prompt that is paid for in full
    output: float
    system: float = 0  # cached: written once, and then read
    shared: float = 0  # cached too
    writes: float = 1  # how many of the calls write the shared part
    member: Member | None = None

    def usage(self, models: Models, prices: Mapping[str, Price], thinking: int = 0) -> Usage:
        model = models.choose(self.job, self.member.id if self.member else None)
        written = self.system / max(1, self.count) + self.shared * min(1, self.writes / self.count)
        mean = Tokens(
            input=round(self.own),
            cache_write=round(written),
            cache_read=round(self.system + self.shared - written),
            output=round(self.output) + (thinking if model.thinks else 0),
        )
        one = Usage.of_call(model.name, mean, prices)
        tokens = Tokens(**{name: round(count * self.count) for name, count in mean})
        return Usage(calls=round(self.count), tokens=tokens, usd=one.usd * self.count, unpriced=one.unpriced)


@dataclass(frozen=True)
class Estimate:
    stages: Mapping[str, Usage]
    with_thinking: Usage

    @property
    def usage(self) -> Usage:
        return sum(self.stages.values(), Usage())

    def of(self, *stages: str) -> Usage:
        return sum((self.stages.get(stage, Usage()) for stage in stages), Usage())


def priced(calls: Iterable[Calls], models: Models, prices: Mapping[str, Price]) -> Estimate:
    made = [some for some in calls if some.count]
    stages: dict[str, Usage] = {}
    for some in made:
        stages[some.stage] = stages.get(some.stage, Usage()) + some.usage(models, prices)
    return Estimate(stages, sum((some.usage(models, prices, THINKING) for some in made), Usage()))
