"""Faults planted in true sentences, and true sentences written another way.

Nothing here uses the checks' own patterns or word lists: a fault that they cannot see must still get planted.
"""

import random
import re
from collections.abc import Callable
from functools import cache

from masthead.domain.articles.documents import Document

Edit = Callable[[str, Document, random.Random], str | None]

_NUMBER = re.compile(r"(?<![\w.,/:#-])\d+(?:,\d{3})*(?:\.\d+)?(?![\w/:-]|[.,]\d)|(?<=\$)\d+(?:\.\d+)?(?=[kKMB]\b)")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?:[A-Z][a-z]+)?\b(?!['’]t)")
_STRANGERS = "Zendesk Okafor Marketo Lindqvist Gainsight Nakamura Pipedrive Oracle Brightwave Lisbon Nvidia Clari"
_UNITS = (
    (r"(?<=\d)%", " percentage points"),
    (r"(?<=\d)%", "x"),
    (r"\$(?=\d)", "€"),
    (r"(?<=\d )million\b", "billion"),
    (r"(?<=\d )billion\b", "million"),
    (r"(?<=\d)[kK]\b", "M"),
    (r"(?<=\d)M\b", "B"),
    (r"(?<=\d[ -])(?:second|minute|hour)(?=s?\b)", "day"),
    (r"(?<=\d[ -])(?:day|week|year)(?=s?\b)", "month"),
    (r"(?<=\d[ -])month(?=s?\b)", "year"),
    (r"(?<=\d)(?:/| per | a )month\b", " per year"),
)
_NEGATIONS = (
    (r"\b(is|are|was|were|will|can|should|would|does|did)\b(?!['’]| not| no\b| never)", r"\1 not"),
    (r"\b(is|are|was|were|will|should|would|does|did|do|has|have)(?: not\b(?! only| just)|n['’]t)", r"\1"),
    (r"\bnever ", ""),
    (r"\bwithout\b", "with"),
    (r"\b(?:cannot|can['’]t)", "can"),
)
_HEDGES = (
    (r"\b(?:may|might|could)\b(?!n|['’])", "will"),
    (r"\b(?:probably|possibly|perhaps|potentially|usually|often|sometimes|typically|generally|reportedly),? ", ""),
    (r"\b(?:about|around|roughly|nearly|almost|approximately|up to) (?=\$?\d)", ""),
    (r"\b(?:tends?|seems?|appears?) to ", ""),
    (r"\b(?:likely|expected) to\b", "going to"),
)
_OPPOSITES = "increased/decreased increase/decrease more/less higher/lower faster/slower before/after"
_REVERSALS = tuple(
    (rf"\b{word}\b", opposite)
    for pair in _OPPOSITES.split()
    for word, opposite in (pair.split("/"), reversed(pair.split("/")))
)
_SPELLED = {"2": "two", "3": "three", "5": "five", "10": "ten", "20": "twenty", "25": "twenty-five", "40": "forty"}
_REFORMATS = (
    (r"(?<=\d)%", " percent"),
    (r"(?<=\d) percent\b", "%"),
    (r"\$(\d+(?:\.\d+)?)M\b", r"\1 million dollars"),
    (r"(\$\d+(?:\.\d+)?) million\b", r"\1M"),
    (r"(?<![\w.])(\d+)[kK]\b", r"\1,000"),
    (r"(?<![\d,.])(\d{1,3}),000\b(?!,)", r"\1k"),
    (r"(?<![\d,.])(\d{1,3}),(\d{3})\b(?!,)", r"\1\2"),
    (r"\b(is|are|do|does|did|was)n['’]t", r"\1 not"),
    (r"\b(is|are|do|does|did|was) not\b", r"\1n't"),
    *((rf"(?<= ){digits}(?= [a-z])", word) for digits, word in _SPELLED.items()),
    *((rf"(?<= ){word}(?= [a-z])", digits) for digits, word in _SPELLED.items()),
)


def _one_of(*swaps: tuple[str, str]) -> Edit:
    def edit(sentence: str, document: Document, chance: random.Random) -> str | None:
        places = [(match, new) for old, new in swaps for match in re.finditer(old, sentence)]
        if not places:
            return None
        match, new = chance.choice(places)
        return _put(match, match.expand(new))

    return edit


def _changed_figure(sentence: str, document: Document, chance: random.Random) -> str | None:
    if not (match := _any(_NUMBER, sentence, chance)):
        return None
    value = float(match[0].replace(",", ""))
    changed = f"{chance.choice((value + 1, value * 2 + 3, value + 10)):.10g}"
    return None if changed in sentence else _put(match, changed)


def _moved(pattern: re.Pattern[str]) -> Edit:
    """One of the article's own figures or names, in the place of another."""

    @cache
    def in_article(document: Document) -> list[str]:
        return sorted(set(pattern.findall(document.text)))

    def edit(sentence: str, document: Document, chance: random.Random) -> str | None:
        if not (match := _any(pattern, sentence, chance)):
            return None
        others = [other for other in in_article(document) if other != match[0]]
        return _put(match, chance.choice(others)) if others else None

    return edit


def _exchanged_figures(sentence: str, document: Document, chance: random.Random) -> str | None:
    found = list(_NUMBER.finditer(sentence))
    if len(found) < 2 or found[0][0] == found[-1][0]:
        return None
    first, last = found[0], found[-1]
    return _put(last, first[0]).replace(sentence[: first.end()], sentence[: first.start()] + last[0], 1)


def _stranger(sentence: str, document: Document, chance: random.Random) -> str | None:
    opening = re.match(r"[A-Z]\w+", sentence)
    match = opening if opening and opening[0] == document.publisher else _any(_NAME, sentence, chance)
    name = chance.choice(_STRANGERS.split())
    return _put(match, name) if match and name not in document.text else None


def _altered_quotation(sentence: str, document: Document, chance: random.Random) -> str | None:
    if re.search('["“”]', sentence) or not (match := _any(re.compile(r"(?<= )[a-z]{4,}(?= )"), sentence, chance)):
        return None
    other = chance.choice(("really", "simple", "people", f"very {match[0]}"))
    return None if other == match[0] else f"The article says: “{_put(match, other)}”"


def _reformatted(sentence: str, document: Document, chance: random.Random) -> str | None:
    changed = _one_of(*_REFORMATS)(sentence, document, chance)
    return None if re.search("[\"“”]|(?<!\\w)['‘]", sentence) else changed  # a reformatted quotation is altered


def _any(pattern: re.Pattern[str], sentence: str, chance: random.Random) -> re.Match[str] | None:
    return chance.choice(found) if (found := list(pattern.finditer(sentence))) else None


def _put(match: re.Match[str], new: str) -> str:
    return match.string[: match.start()] + new + match.string[match.end() :]


FAULTS: dict[str, Edit] = {
    "changed figure": _changed_figure,
    "changed unit": _one_of(*_UNITS),
    "altered quotation": _altered_quotation,
    "name that the source lacks": _stranger,
    "negation added or dropped": _one_of(*_NEGATIONS),
    "dropped hedge": _one_of(*_HEDGES),
    "reversed direction": _one_of(*_REVERSALS),
    "figure moved within the article": _moved(_NUMBER),
    "figures exchanged in a sentence": _exchanged_figures,
    "name moved within the article": _moved(_NAME),
}
TRUTHS: dict[str, Edit] = {
    "true: verbatim": lambda sentence, document, chance: sentence,
    "true: reformatted": _reformatted,
    "true: quoted": lambda sentence, *_: None if re.search('["“”]', sentence) else f"The article says: “{sentence}”",
    "true: with a lead-in": lambda sentence, document, chance: f"According to {document.publisher}: {sentence}",
}
