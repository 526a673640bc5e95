"""The units that a figure can have, and their spellings."""

import re
from decimal import Decimal

_SPELLINGS = {
    "percent": r"%|per ?cent(?!age)|pct",
    "points": r"(?:percentage[ -])?points?|pts?|pp",
    "basis points": r"basis[ -]points?|bps",
    "times": r"x|times|fold",
    "dollars": r"(?:US ?)?\$|(?:US )?dollars?|usd|bucks",
    "cents": r"cents?|¢",
    "euros": r"€|euros?|eur",
    "pounds": r"£|pounds?|gbp",
    "yen": r"¥|yen|jpy",
    "rupees": r"₹|rupees?|inr",
    "millisecond": r"milliseconds?|ms",
    "second": r"seconds?|secs?|(?<=\d)(?<!\d0)s",
    "minute": r"minutes?|mins?",
    "hour": r"hours?|hrs?|(?<=\d)h",
    "day": r"days?",
    "week": r"weeks?|wks?",
    "month": r"months?|mos?",
    "quarter": r"quarters?",
    "year": r"years?|yrs?",
    "decade": r"decades?",
    "kilobytes": r"ki?b|kilobytes?",
    "megabytes": r"mi?b|megabytes?",
    "gigabytes": r"gi?b|gigabytes?",
    "terabytes": r"ti?b|terabytes?",
    "kilometres": r"km|kilomet(?:er|re)s?",
    "miles": r"miles?",
    "metres": r"met(?:er|re)s?",
    "feet": r"feet|foot|ft",
    "kilograms": r"kg|kilo(?:gram)?s?",
}
_PATTERNS = {unit: re.compile(spelling, re.IGNORECASE) for unit, spelling in _SPELLINGS.items()}
_FRACTIONS = {"basis points": "points", "cents": "dollars"}
_EXACT = {
    ("minute", "second"): 60,
    ("hour", "minute"): 60,
    ("day", "hour"): 24,
    ("week", "day"): 7,
    ("year", "month"): 12,
    ("decade", "year"): 10,
}
_ADVERBS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "quarterly": "quarter"}
_ADVERBS |= {"yearly": "year", "annually": "year", "annual": "year", "annum": "year", "mo": "month", "yr": "year"}
_CELL_END = re.compile(r"$|;| \|")
_LABEL_REACH = 60  # characters
_PERIOD = re.compile(
    r"(?: ?/ ?[a-z]+| per [a-z]+| [a-z]+s)??"
    r"(?:(?: ?/ ?| (?:per|an?|each|every) )(second|minute|hour|day|week|month|quarter|year|annum|mo|yr)"
    r"| (hourly|daily|weekly|monthly|quarterly|yearly|annually|annual))\b(?! (?:ago|later|earlier))",
    re.IGNORECASE,
)

SPANS = frozenset({"second", "minute", "hour", "day", "week", "month", "quarter", "year"})
CURRENCIES = frozenset({"dollars", "euros", "pounds", "yen", "rupees"})
QUALIFIER = "(?:additional|billable|business|calendar|consecutive|extra|full|long|more|short|straight|whole|working)"
UNSTATED = "?"  # a table's cell, whose unit is in some heading or goes without saying
CURRENCY_SIGN = r"[$€£¥₹]|\b(?:usd|eur|gbp)"
UNIT = rf"(?:{'|'.join(_SPELLINGS.values())})(?![^\W_])|%"


def named(spelling: str) -> tuple[str, Decimal]:
    """The unit, and how much of it the spelling is worth: a cent is a hundredth of a dollar."""
    if spelling.lower() in ("s", "h"):
        return {"s": "second", "h": "hour"}[spelling.lower()], Decimal(1)
    unit = next((unit for unit, pattern in _PATTERNS.items() if pattern.fullmatch(spelling)), "") if spelling else ""
    return (_FRACTIONS[unit], Decimal("0.01")) if unit in _FRACTIONS else (unit, Decimal(1))


def of_cell(text: str, start: int, end: int) -> str:
    """The unit of a bare number that is a whole cell of a row, as its label gives it. Otherwise nothing."""
    before = text[max(0, start - _LABEL_REACH) : start].removesuffix("-")
    if not _CELL_END.match(text, end) or not before.endswith((": ", "| ")):
        return ""
    label = re.findall(r"[^\W_]+|[%$€£]", before.rpartition(";")[2]) if before.endswith(": ") else []
    stated = [unit for word in label if len(word) > 1 or not word.isalpha() if (unit := named(word)[0])]
    # "Month: 3" and "revenue per year: 9" name a span of time without being measured in it.
    return next((unit for unit in stated if unit == "percent" or unit in CURRENCIES), UNSTATED)


def period(text: str, position: int) -> str:
    """The "month" of "/user per month", for a figure that ends at this position."""
    if not (found := _PERIOD.match(text, position)):
        return ""
    word = (found[1] or found[2]).lower()
    return _ADVERBS.get(word, word)


def converts(value: Decimal | str, unit: str, other: Decimal | str, other_unit: str) -> bool:
    """Two years is 24 months."""
    if isinstance(value, str) or isinstance(other, str):
        return False
    if unit == "percent" and other_unit == UNSTATED:
        return 0 < other < 1 and other * 100 == value  # a spreadsheet's 0.12
    if (unit, other_unit) in _EXACT:
        return value * _EXACT[unit, other_unit] == other
    return (other_unit, unit) in _EXACT and other * _EXACT[other_unit, unit] == value
