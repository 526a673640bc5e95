"""What a check in code has to say against a piece of model text."""

from collections.abc import Iterable
from typing import Literal

from masthead.domain.values import Value

FlagKind = Literal[
    "citation", "quotation", "figure", "name", "negation", "hedge", "direction", "subject", "inference", "attribution"
]


class Flag(Value):
    kind: FlagKind
    detail: str  # a clause for a person to read: "the cited sentences lack the figure 45%"
    rejects: bool  # False: a suspicion, for the model to settle


def rejections(flags: Iterable[Flag]) -> list[str]:
    return [flag.detail for flag in flags if flag.rejects]
