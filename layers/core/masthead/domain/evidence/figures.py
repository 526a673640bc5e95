"""Figures by value and unit: $1.2M is 1.2 million dollars, 40% is forty percent, and percent is not points."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from itertools import pairwise

from masthead.domain.evidence.words import FUNCTION_WORDS, plain

DAY = 86_400  # seconds
YEAR = Decimal("365.25") * DAY
_SPANS: dict[str, Decimal | int] = {
    "milliseconds?|ms": Decimal("0.001"),
    r"seconds?|secs?|(?<=\d)(?<!\d0)s": 1,
    "minutes?|mins?": 60,
    r"hours?|hourly|hrs?|(?<=\d)h": 3_600,
    "days?|daily": DAY,
    "weeks?|weekly": 7 * DAY,
    "months?|monthly|mos?": YEAR / 12,
    "years?|yearly|annually|yrs?": YEAR,
    "decades?": 10 * YEAR,
}
# A pattern of spellings, then the unit and how much of it they stand for.
_UNITS: dict[str, tuple[str, Decimal | int]] = {
    "%|per ?cent|pct": ("percent", 1),
    "percentage[ -]points?|pp": ("points", 1),
    "basis[ -]points?|bps": ("points", Decimal("0.01")),
    "x|times|fold": ("times", 1),
    r"\$|dollars?|usd": ("dollars", 1),
    "cents?|¢": ("dollars", Decimal("0.01")),
    "€|euros?|eur": ("euros", 1),
    "£|pounds?|gbp": ("pounds", 1),
    "¥|yen|yuan|円|元": ("yen or yuan", 1),
    **{
        f"{prefix[0]}i?b|{prefix}bytes?": ("bytes", 1000**n)
        for n, prefix in enumerate(("kilo", "mega", "giga", "tera"))
    },
    **{spelling: ("seconds", seconds) for spelling, seconds in _SPANS.items()},
}
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    r"thousand|(?<=\d)k|千": 10**3,
    "万|萬": 10**4,
    r"million|mil|mln|mn|(?<=\d)mm?": 10**6,
    "亿|億": 10**8,
    r"billion|bln|bn|(?<=\d)b": 10**9,
    r"trillion|tn|(?<=\d)t": 10**12,
}
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMERALS = {word: n for n, word in enumerate(_SMALL.split())}
_NUMERALS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
# Words that a writer may fairly put in digits.
_IMPLIED = {
    "no|none|nobody|nothing|free": "0",
    "one|single|once": "1",
    "both|pair|couple": "2",
    r"twice|doubl\w+": "2 2x 100%",
    r"tripl\w+": "3x",
    "half(?: an)?[ -]hour": "30 minutes",
    r"half|halv\w+": "0.5 50%",
    "(?:a|one)[ -]third": "33%",
    "two[ -]thirds": "66% 67%",
    "(?:a|one)[ -]quarter": "25%",
    "three[ -]quarters": "75%",
    "(?:a|one)[ -]fifth": "20%",
    **{
        f"(?:an?|per|each|every|last|next|past) {span}": f"1 {span}"
        for span in ("hour", "day", "week", "month", "year")
    },
    **{word: str(n) for n, word in enumerate(_ORDINALS.split(), 1)},
}

_CURRENCY = r"(?:[$€£¥]|\b(?:usd|eur|gbp))"
_END = "(?![a-z])"
_NUMERAL = rf"(?:{'|'.join(_NUMERALS)})(?=fold|\b)"
_FIGURE = re.compile(
    rf"(?P<minus>(?<![a-z\d%)-])(?<![\d%] )-)?(?:(?P<currency>{_CURRENCY}) ?(?P<inner_minus>-)?)?"
    r"(?:(?P<digits>\d{1,3}(?:,\d{3}(?!\d)){1,8}(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?::00\b|st|nd|rd|th)?"
    rf"|\b(?P<spelled>{_NUMERAL}(?:(?:[ -](?:hundred|thousand)(?: and)?|(?<=ty))[ -]{_NUMERAL})*(?: hundred)?"
    r"|(?:half )?a(?= (?:dozen|hundred|thousand|[mb]illion)\b)))(?P<half>[ -]and[ -]a[ -]half)?"
    rf"(?P<scales>(?:\+?[ -]?(?:{'|'.join(_SCALES)}){_END}){{0,2}})"
    rf"(?:\+?[ -]?(?!{_CURRENCY} ?\d)(?P<unit>%|(?:{'|'.join(_UNITS)})(?<!ly){_END}))?",
    re.IGNORECASE | re.ASCII,
)
_IN_A_NAME = re.compile(r"\b(?!USD|EUR|GBP)[A-Z][A-Za-z]*-?\d+(?:\.\d+)*[a-zA-Z]*|\b\d+(?:[A-Z][a-z]{3,}|[DFG]\b|FA\b)")
_NO_FIGURE = re.compile(r"https?://\S+|\b(?:24/7|1:1s?|1-on-1s?)(?!\w)|#\d+(?= ?[:|·]| -)")  # "#12: " is a label
_PERIOD = re.compile(
    rf"(?:(?:/| per | )[a-zA-Z]+){{0,2}}?(?: ?/ ?| (?:per|an?|each|every) | (?=\w+ly))({'|'.join(_SPANS)})\b"
)
_OUT_OF = re.compile(r" (?:in|out of|of)(?: every)? ")
_NEXT_WORD = re.compile(r"\+?[ -]([a-z]+)", re.IGNORECASE)
_RANGE = re.compile(r" ?- ?| (?:to|and|or) ")
_CELL = re.compile(r"(?:^|[:|] )([-\d.,]+)(?=$|;| \|)")
_SHORT_YEAR = re.compile(r"(?:\b[FC]Y[ -]|[A-Z'/])(\d\d)\b")  # FY 23, W23, 3Q23, Q3 '23, 14/3/23
_CONTINENTAL = re.compile(r"\b\d{1,3}(?:[. ]\d{3})+(?:,\d+)?\b|\b\d+,\d\d?\b")


@dataclass(frozen=True, slots=True)
class Figure:
    number: Decimal  # without its sign: 1,200,000 in "-$1.2M"
    unit: str
    factor: Decimal | int  # how much of the unit one of the number is: 60 seconds in "5 minutes"
    scale: int  # 1,000,000 in "$1.2M"
    sentence: str  # made plain
    start: int
    end: int
    negative: bool = False
    spelled: bool = False
    implied: bool = False  # the 2 of "both"

    @property
    def text(self) -> str:
        return self.sentence[self.start : self.end]

    @property
    def amount(self) -> Decimal:
        return self.number * self.factor

    @property
    def period(self) -> Decimal | int | None:
        """In seconds: the month of "$50 a month"."""
        found = _PERIOD.match(self.sentence, self.end)
        return _unit(found[1])[1] if found else None

    @property
    def counts(self) -> str:
        """The word after a figure that has no unit: "seats" in "40 seats"."""
        found = _NEXT_WORD.match(self.sentence, self.end)
        return found[1].lower() if found and not self.unit and found[1].lower() not in FUNCTION_WORDS else ""

    @property
    def is_year(self) -> bool:
        return bool(re.fullmatch(r"(?:19|20)\d\d", self.text))

    @property
    def is_era(self) -> bool:
        """The 1300s, which a source may call the fourteenth century."""
        return bool(re.match(r"\d+0'?s\b", self.sentence[self.start :]))

    @property
    def is_cell(self) -> bool:
        """A bare number in a table's row, whose unit is in some heading or goes without saying."""
        return any(cell.span(1) == (self.start, self.end) for cell in _CELL.finditer(self.sentence))


def stated(text: str) -> list[list[Figure]]:
    """Each figure that a text states, as its readings. The digits of a name such as COVID-19 are none."""
    text = _NO_FIGURE.sub(_blank, plain(text))
    names = [name.span() for name in _IN_A_NAME.finditer(text)]
    return [
        readings
        for readings in _readings(text)
        if readings[0].text.lower() != "one" and not any(start <= readings[0].start < end for start, end in names)
    ]


def offered(text: str) -> Iterator[Figure]:
    """Every figure that a source's sentence can vouch for, in every way that it can be read."""
    text = _NO_FIGURE.sub(_blank, plain(text))
    respelled = _CONTINENTAL.sub(lambda number: re.sub("[. ]", "", number[0]).replace(",", "."), text)
    for spelling in dict.fromkeys((text, respelled)):
        yield from (figure for readings in _readings(spelling) for figure in readings)
    for year in _SHORT_YEAR.findall(text):
        yield from (replace(figure, implied=True) for figure, *_ in _readings(f"19{year}, 20{year}"))
    for match in _IMPLYING.finditer(text):
        yield from (replace(figure, implied=True) for figure in _IMPLIED_FIGURES[(match.lastindex or 0) - 1])


def _readings(text: str) -> list[list[Figure]]:
    """Two figures may also be a range, whose ends share a unit and scale ("$1-2M"), or a share ("1 in 4")."""
    found = [[_figure(match)] for match in _FIGURE.finditer(text)]
    for readings in found:
        if readings[0].counts in ("point", "points"):
            readings.append(replace(readings[0], unit="points"))
    for lows, highs in pairwise(found):
        low, high = lows[0], highs[0]
        if _RANGE.fullmatch(text, low.end, high.start) and not low.is_year:
            scale = high.scale if low.scale == 1 and low.number * high.scale <= high.number else 1
            measured = low if low.unit else high
            lows.append(replace(low, number=low.number * scale, unit=measured.unit, factor=measured.factor))
            if not high.unit:
                highs.append(replace(high, unit=low.unit, factor=low.factor))
        elif _OUT_OF.fullmatch(text, low.end, high.start) and low.number < high.number and not high.is_year:
            for readings in (lows, highs):
                readings.append(replace(readings[0], number=100 * low.number / high.number, unit="percent", factor=1))
    return found


def _figure(match: re.Match[str]) -> Figure:
    number = Decimal(match["digits"].replace(",", "")) if match["digits"] else _from_words(match["spelled"].lower())
    scale = 1
    for pattern, size in _SCALES.items():
        if match["scales"] and re.search(f"(?:{pattern}){_END}", f"1{match['scales']}", re.IGNORECASE):
            scale *= size
    unit, factor = _unit(match["currency"] or match["unit"] or "")
    return Figure(
        number=(number + Decimal("0.5") if match["half"] else number) * scale,
        unit=unit,
        factor=factor,
        scale=scale,
        sentence=match.string,
        start=match.start(),
        end=match.end(),
        negative=bool(match["minus"] or match["inner_minus"]),
        spelled=not match["digits"],
    )


def _from_words(spelled: str) -> Decimal:
    if spelled.startswith("half"):
        return Decimal("0.5")
    thousands, rest = 0, 0
    for word in re.findall("[a-z]+", spelled):
        if word == "thousand":
            thousands, rest = rest * 1000, 0
        elif word == "hundred":
            rest *= 100
        else:
            rest += 1 if word == "a" else _NUMERALS.get(word, 0)
    return Decimal(thousands + rest)


@cache
def _unit(spelling: str) -> tuple[str, Decimal | int]:
    matching = (unit for pattern, unit in _UNITS.items() if re.fullmatch(f"1(?:{pattern})", f"1{spelling.lower()}"))
    return next(matching, ("", 1))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


_IMPLYING = re.compile(rf"\b(?:{'|'.join(f'({words})' for words in _IMPLIED)})\b", re.IGNORECASE)
_IMPLIED_FIGURES = [[figure for figure, *_ in _readings(digits)] for digits in _IMPLIED.values()]
