"""Figures by value and unit: $1.2M is 1.2 million dollars, 40% is forty percent, and percent is not points."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from masthead.domain.evidence import numerals, units
from masthead.domain.evidence.words import FUNCTION_WORDS, plain

_FIGURE = re.compile(
    rf"(?:(?P<currency>{units.CURRENCY_SIGN}) ?|(?<![^\W_])|(?<=\b[vx]))"
    rf"(?:(?P<digits>{numerals.DIGITS})(?:st|nd|rd|th|(?P<half> and a half))?"
    rf"|(?P<spelled>{numerals.SPELLED})(?=fold|\b))"
    rf"(?:\+?[ -]?(?P<scale>{numerals.SCALE})\b)?"
    rf"(?:\+?(?: {units.QUALIFIER})?[ -]?(?P<unit>{units.UNIT}))?",
    re.IGNORECASE,
)
_NEXT_WORD = re.compile(r"\+?[ -]([a-z]+)", re.IGNORECASE)
_RANGE = re.compile(r" ?- ?| (?:to|and|or) ", re.IGNORECASE)
_ROUGHLY = re.compile(r"(?:about|around|roughly|nearly|almost|approximately|some|over|than|under|~) ?$", re.IGNORECASE)
_LINK = re.compile(r"https?://\S+")


@dataclass(frozen=True, slots=True)
class Figure:
    value: Decimal | str  # a version such as 1.2.3 stays text
    unit: str = ""
    period: str = ""  # "month" in "$50 a month"
    text: str = ""
    start: int = 0  # in the plain text
    end: int = 0
    counts: str = ""  # the word after a figure with no unit
    spelled: bool = False
    rough: bool = False  # "about 40%"
    implied: bool = False  # "doubled", "half": words that can also be a fair reading of other figures


def figures(text: str) -> list[Figure]:
    """The figures that a text states, in order."""
    text = _LINK.sub(lambda link: " " * len(link[0]), plain(text))
    found = [_figure(match) for match in _FIGURE.finditer(text)]
    for place in range(len(found) - 1):
        low, high = found[place : place + 2]
        if _RANGE.fullmatch(text, low.end, high.start):
            found[place : place + 2] = _range(low, high)
    # "One" alone is more often a pronoun than a count.
    stated = [figure for figure in found if figure.text.lower() != "one" or figure.unit]
    implied = [
        Figure(value, unit, text=match[0], start=match.start(), end=match.end(), spelled=True, implied=True)
        for match, value, unit in numerals.implied(text)
    ]
    stated = [figure for figure in stated if not any(i.start <= figure.start < i.end for i in implied)]
    return sorted(stated + implied, key=lambda figure: figure.start)


def offered(text: str) -> Iterator[Figure]:
    """The figures that a source's text can vouch for: "both" vouches for two, and "nobody" for 0."""
    yield from figures(text)
    yield from (Figure(value, unit, implied=True) for value, unit in numerals.allowed(plain(text)))


def same(claimed: Figure, source: Figure) -> bool:
    if claimed.period and source.period and claimed.period != source.period:
        return False
    if claimed.value != source.value:
        return units.converts(claimed.value, claimed.unit, source.value, source.unit)
    if claimed.unit == source.unit or source.unit == units.UNSTATED:
        return True
    if claimed.unit == units.UNSTATED:
        return not source.unit
    # "I am 35" vouches for "35 years old"; "35 customers" does not. And "$1.2M" vouches for "1.2 million".
    bare, measured = (source, claimed) if claimed.unit else (claimed, source)
    if bare.unit or bare.implied:
        return False
    if measured.unit in units.CURRENCIES:
        return isinstance(bare.value, Decimal) and bare.value >= 10_000 and not bare.counts
    return measured.unit == "year" and not bare.counts


def rounds(claimed: Figure, source: Figure) -> bool:
    """Whether the claim says that it is rough, and is the source's figure to fewer digits."""
    if not claimed.rough or claimed.unit != source.unit:
        return False
    if isinstance(claimed.value, str) or isinstance(source.value, str):
        return False
    precise = len(source.value.normalize().as_tuple().digits) > len(claimed.value.normalize().as_tuple().digits)
    return precise and abs(claimed.value - source.value) <= source.value / 10


def lacking(claimed: Iterable[Figure], sources: Iterable[Figure]) -> list[Figure]:
    known = list(sources)
    return [figure for figure in claimed if not any(same(figure, source) for source in known)]


def _figure(match: re.Match[str]) -> Figure:
    text, scale, end = match.string, match["scale"] or "", match.end()
    value = numerals.from_digits(match["digits"]) if match["digits"] else numerals.from_words(match["spelled"])
    unit, factor = units.named(match["currency"] or match["unit"] or "")
    if isinstance(value, Decimal):
        value = (value + Decimal("0.5" if match["half"] else 0)) * numerals.scale(scale) * factor
    unit = unit or units.of_cell(text, match.start(), end)
    following = _NEXT_WORD.match(text, end)
    return Figure(
        value=value,
        unit=unit,
        period=units.period(text, end),
        text=match[0],
        start=match.start(),
        end=end,
        counts=following[1].lower() if following and not unit and following[1].lower() not in FUNCTION_WORDS else "",
        spelled=not match["digits"],
        rough=bool(_ROUGHLY.search(text, max(0, match.start() - 15), match.start())),
    )


def _range(low: Figure, high: Figure) -> tuple[Figure, Figure]:
    """In "$1-2M" and "10 to 20%" the two ends share what only one of them says."""
    if isinstance(low.value, str) or isinstance(high.value, str) or numerals.is_year(low.text):
        return low, high
    if low.unit and high.unit and low.unit != high.unit:  # "seven months and $46k"
        return low, high
    scale = numerals.scale_in(high.text)
    if numerals.scale_in(low.text) == 1 and low.value * scale <= high.value:
        low = replace(low, value=low.value * scale)
    if low.unit in units.CURRENCIES and not high.unit and not high.counts and not numerals.is_year(high.text):
        high = replace(high, unit=low.unit)
    return replace(low, unit=low.unit or high.unit, period=low.period or high.period), high
