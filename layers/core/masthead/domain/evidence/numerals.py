"""The ways that English writes a number."""

import re
from collections.abc import Iterator
from decimal import Decimal

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_VALUES = {word: n for n, word in enumerate(_SMALL.split())} | {w: 10 * n for n, w in enumerate(_TENS.split(), 2)}
_PLACES = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}
_SCALES = {
    word: scale
    for scale, spellings in {
        12: "dozen",
        100: "hundred",
        10**3: "thousand k",
        10**6: "million mil mn mm m",
        10**9: "billion bn b",
        10**12: "trillion tn t",
    }.items()
    for word in spellings.split()
}
_DIGIT = "|".join(_SMALL.split()[1:10])
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS.split())})(?:[ -](?:{_DIGIT})\b)?|{'|'.join(reversed(_SMALL.split()))})"
_UNDER_1000 = rf"(?:(?:{_UNDER_100}|a) hundred(?: (?:and )?{_UNDER_100}\b)?|{_UNDER_100})"

DIGITS = r"\d{1,9}(?:\.\d{1,9}){2,5}|\d{1,3}(?:,\d{3}(?!\d)){1,8}(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+"
SPELLED = (
    rf"(?:{_UNDER_1000} thousand (?:and )?(?={_UNDER_100}\b))?{_UNDER_1000}(?: point (?:{_DIGIT})| and a half)?"
    r"|(?:half )?a(?= (?:dozen|thousand|million|billion|trillion)\b)"
)
# A letter is a scale only when it touches the digits: "5m", but not "5 B2B firms" or "5 T-shirts".
SCALE = "|".join(word if len(word) > 1 else rf"(?<=\d){word}" for word in _SCALES)
_FINAL_SCALE = re.compile(rf"({SCALE})\b", re.IGNORECASE)

_MULTIPLES = {"doubl": 2, "twic": 2, "tripl": 3, "trebl": 3, "quadrupl": 4}
_PARTS = {"third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
_IMPLIED = re.compile(
    rf"""\b(?:(?P<multiple>{"|".join(_MULTIPLES)})(?:e[sd]?|ing)\b(?![ -](?:down|check|click))
    |(?P<half>half|halved)\b(?!\ a\ (?:dozen|million|billion))(?<!a\ half)(?<!first\ half)(?<!second\ half)
    |(?P<share>a|one|two|three|four)[ -](?P<part>{"|".join(_PARTS)})s?(?=\ of\b)
    |(?P<vague>dozens|hundreds|thousands|millions|billions)\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_ALLOWED = re.compile(
    rf"""\b(?:(?P<none>no|none|nobody|nothing|never|free)|(?P<two>both|pair|couple)|(?P<place>{"|".join(_PLACES)})
    |(?:an?|the|one|single|per|each|every|last|next|past)[ -](?P<span>second|minute|hour|day|week|month|year|decade)
    |(?P<one>one|single|once))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST = 40  # digits; a longer run is an identifier


def from_digits(digits: str) -> Decimal | str:
    return digits if digits.count(".") > 1 or len(digits) > _LONGEST else Decimal(digits.replace(",", ""))


def from_words(spelled: str) -> Decimal:
    spelled = " ".join(re.findall("[a-z]+", spelled.casefold()))
    if spelled == "half a":
        return Decimal("0.5")
    whole, _, tenths = spelled.replace(" and a half", " point five").partition(" point ")
    thousands, _, rest = whole.rpartition(" thousand ")
    return 1000 * _under_1000(thousands) + _under_1000(rest) + Decimal(_VALUES.get(tenths, 0)) / 10


def _under_1000(spelled: str) -> int:
    total = 0
    for word in spelled.split():
        total = total * 100 if word == "hundred" else total + _VALUES.get(word, word == "a")
    return total


def scale(word: str) -> int:
    return _SCALES.get(word.lower(), 1)


def scale_in(figure: str) -> int:
    return scale(found[1]) if (found := _FINAL_SCALE.search(figure)) else 1


def is_year(figure: str) -> bool:
    return bool(re.fullmatch(r"(?:19|20)\d\d", figure))


def implied(text: str) -> Iterator[tuple[re.Match[str], Decimal | str, str]]:
    """Figures with no numeral in them, each with its value and unit."""
    for match in _IMPLIED.finditer(text):
        if match["multiple"]:
            yield match, Decimal(_MULTIPLES.get(match["multiple"].lower(), 0)), "times"
        elif match["half"]:
            yield match, Decimal(50), "percent"
        elif match["vague"]:
            yield match, match["vague"].lower(), ""
        else:
            yield (
                match,
                round(100 * from_words(match["share"]) / _PARTS.get(match["part"].lower(), 1)) + Decimal(),
                "percent",
            )


def allowed(text: str) -> Iterator[tuple[Decimal, str]]:
    """Values and units that a writer may fairly put in digits, though the text has them as ordinary words."""
    for match in _ALLOWED.finditer(text):
        if match["span"]:
            yield Decimal(1), match["span"].lower()
        elif match["place"]:
            yield Decimal(_PLACES.get(match["place"].lower(), 0)), ""
        else:
            yield Decimal(0 if match["none"] else 2 if match["two"] else 1), ""
