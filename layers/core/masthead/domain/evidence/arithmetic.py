"""Whether a source's figures hold a claimed one, or yield it by rounding or by simple arithmetic."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import permutations

from masthead.domain.evidence.figures import YEAR, Figure

_LARGE = 10_000  # so large a number is no coincidence, whatever unit stands beside it
_OPERANDS = 12  # with more, some sum of two would come to any figure
_TERMS = 5  # and so would some sum of three
_FALLS = re.compile(
    r"\b(?:negative|minus|down|lower|less|below|fell|f[ae]ll\w*|los[set]\w*|drop\w*|de(?:clin|creas|ficit)\w*"
    r"|shr[aiu]nk\w*|cut\w*|reduc\w+|contract\w+|sl[iu]\w+|shed\w*|plunged|dip\w*)\b",
    re.IGNORECASE,
)
_ROUGHLY = re.compile(
    r"(?:(?P<floor>over|above|more than|at least|upwards of)|(?P<ceiling>under|below|(?:less|fewer) than|nearly|almost)"
    r"|about|around|roughly|approximately|some|close to|~) ?$",
    re.IGNORECASE,
)


def holds(source: Figure, claimed: Figure) -> bool:
    if not _signs_agree(source, claimed):
        return False
    if source.unit == claimed.unit:
        return source.amount == claimed.amount
    if source.unit and claimed.unit:
        return False
    if source.number == claimed.number:
        return source.number >= _LARGE or source.is_cell or claimed.is_cell
    return claimed.unit == "percent" and source.number * 100 == claimed.number and source.is_cell  # a sheet's 0.12


def may_give(source: Figure, claimed: Figure) -> bool:
    return holds(source, claimed) or _unit_unsaid(source, claimed) or _rounds(source, claimed)


def _unit_unsaid(source: Figure, claimed: Figure) -> bool:
    """The same number, where one side leaves its unit unsaid: "from 40 to 50" may be 40%, but "40 seats" is not."""
    if source.implied or source.number != claimed.number or not _signs_agree(source, claimed):
        return False
    bare, measured = (claimed, source) if source.unit else (source, claimed)
    if bare.unit:
        return False
    return not bare.counts or measured.unit in ("seconds", "points", "times")  # "30 working days"


def _rounds(source: Figure, claimed: Figure) -> bool:
    if source.unit != claimed.unit or source.implied or source.is_year or not _signs_agree(source, claimed):
        return False
    if source.factor != claimed.factor and abs(source.amount - claimed.amount) <= source.amount / 12:
        return True  # four weeks are a month
    return _rounds_to(source.amount, claimed)


def follows(operands: Sequence[Figure], claimed: Figure) -> bool:
    """Whether simple arithmetic on the operands gives the claimed figure."""
    usable = {(each.amount, each.unit): each for each in operands if each.number and not (each.implied or each.is_year)}
    results = list(_results(list(usable.values())[:_OPERANDS], claimed))
    if claimed.factor == YEAR:
        years = {each.number for each in operands if each.is_year}
        results += ((one - other) * YEAR for one, other in permutations(years, 2))
    return any(_rounds_to(abs(result), claimed) for result in results)


def _results(operands: Sequence[Figure], claimed: Figure) -> Iterator[Decimal]:
    counts = [Decimal(1), *(figure.amount for figure in operands if not figure.unit)]
    for figure in operands:
        if figure.unit == claimed.unit and figure.period:  # a price a month, for a year, for so many seats
            yield from (figure.amount * count * (claimed.period or YEAR) / figure.period for count in counts)
        if figure.unit == claimed.unit == "percent" and re.search(r"\b(?:other|remaining|rest)\b", claimed.sentence):
            yield 100 - figure.amount
    for first, second in permutations(operands, 2):
        yield from _combined(first, second, claimed.unit)
    alike = [figure.amount for figure in operands if figure.unit == claimed.unit]
    if len(alike) <= _TERMS:
        for one, two, three in permutations(alike, 3):
            yield from (one + two + three, one + two - three)


def _combined(first: Figure, second: Figure, unit: str) -> Iterator[Decimal]:
    """What two figures can come to in this unit."""
    one, other = first.amount, second.amount
    if first.unit == second.unit:
        if unit == first.unit or (unit, first.unit) == ("points", "percent"):
            yield from (one + other, one - other)
        if unit == "percent" != first.unit:
            yield from (100 * one / other, 100 * (one - other) / other)
        if unit in ("times", ""):
            yield one / other
    if unit == first.unit and not second.unit:
        yield from (one * other, one / other)
    if unit == first.unit != "percent" and second.unit == "percent":
        share = one * other / 100
        yield from (share, one + share, one - share)


def _rounds_to(exact: Decimal, claimed: Figure) -> bool:
    """To the last digit that is written. A figure that says it is rough may be further off, on the side it says."""
    error = exact - claimed.amount
    decimals = re.search(r"\.(\d+)", claimed.text)
    written = Decimal(10) ** -len(decimals[1] if decimals else "") * claimed.scale * claimed.factor
    if not (rough := _ROUGHLY.search(claimed.sentence[: claimed.start][-20:])):
        return abs(error) <= min(written / 2, exact / 20)
    if (rough["floor"] and error < 0) or (rough["ceiling"] and error > 0):
        return False
    _, digits, zeros = claimed.number.normalize().as_tuple()
    step = Decimal(10) ** int(zeros) * (5 if digits[-1] == 5 else 1) * claimed.factor
    return abs(error) < step and abs(error) <= exact / (3 if rough["floor"] or rough["ceiling"] else 8)


def _signs_agree(one: Figure, other: Figure) -> bool:
    """A word may stand for the minus: "fell 4%" is -4%."""
    return one.negative == other.negative or bool(_FALLS.search((other if one.negative else one).sentence))
