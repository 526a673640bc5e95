"""A panel for a field of the curator's own, in place of the shipped one's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.panel.panel import THE_PILLARS, Member, Panel, Pillar
from masthead.domain.setup.newsletter import Newsletter, question

POLICY = (
    "An interested party's claim about its own work is attributed, and never stated as established.",
    "A prediction is never stated as fact.",
    "Criticise a claim or a practice, never a person's motives or character.",
)

_DOUBTS = ("failure", "mistake", "hidden cost", "myth", "hype", "trade-off", "downside", "risk", "regret", "wrong")


@dataclass(frozen=True)
class Field:
    question: str
    pillars: tuple[Pillar, ...]
    judges: tuple[Member, ...]
    policy: tuple[str, ...] = POLICY


def plain_field(newsletter: Newsletter, starter: Panel) -> Field:
    """With no language model to draft one: the starter's members, whose priors suit any field, on these subjects."""
    pillars = tuple(Pillar(name=name, terms=name_terms(name)) for name in newsletter.pillars or (newsletter.name,))
    judges = (_reading_for(judge, _DOUBTS if judge.role == "contrarian" else [THE_PILLARS]) for judge in starter.judges)
    return Field(question([pillar.name for pillar in pillars]), pillars, tuple(judges))


def name_terms(pillar: str) -> tuple[str, ...]:
    return tuple(re.split(r" and |, ", pillar))


def _reading_for(member: Member, lens: Sequence[str]) -> Member:
    return Member.model_validate(dict(member) | {"lens": lens})
