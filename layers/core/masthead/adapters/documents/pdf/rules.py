"""The thin lines that are drawn on a page: between a table's cells, or through words."""

from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from pypdfium2 import raw

_THIN = 2.5  # points
_MOST = 1_000  # shapes; more are a drawing


class Rule(NamedTuple):
    """Measured as a Span is, down the page or from its left."""

    place: float
    start: float
    end: float


@dataclass(frozen=True)
class Rules:
    across: list[Rule]
    down: list[Rule]

    def part(self, left: float, right: float, baseline: float) -> bool:
        return any(left < rule.place < right and rule.start < baseline < rule.end for rule in self.down)


def rules_of(page: Any) -> Rules:
    rules = Rules([], [])
    for shape in islice(page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1), _MOST):
        left, bottom, right, top = shape.get_bounds()
        if top - bottom < _THIN < right - left:
            rules.across.append(Rule(-(top + bottom) / 2, left, right))
        elif right - left < _THIN < top - bottom:
            rules.down.append(Rule((left + right) / 2, -top, -bottom))
    return rules
