"""Names of people, companies, products and places, found by their capital letters."""

import calendar
import re

from masthead.domain.evidence.words import FUNCTION_WORDS, plain, words

_TOKEN = re.compile(r"(?:[A-Z]\.){2,}|[^\W_]+(?:(?<=[A-Z])-\d+)?")
_OPENS = re.compile(r"""(?:^|(?<![MD][rs])(?<!Mrs)\.|[!?:;|—"(\[]|(?:^|\s)'|\s-)[\W\d]*$""")
_OWNS_OR_SPEAKS = re.compile(r"(?<!body)(?<!one)'s\b|(?<!s) (?:says|said)\b")
_MONTHS = list(calendar.month_name)
_CALENDAR = frozenset((*calendar.day_name, *_MONTHS))
_ROOT, _ENDING = 4, 3  # letters that a place shares with its people, and that may differ: Ukraine, Ukrainian
_ACRONYM = range(2, 6)  # letters


def names(text: str) -> list[str]:
    """Any word has a capital where it opens a sentence, so there it counts only if it owns something or speaks."""
    text = plain(text)
    return [
        token[0]
        for token in _TOKEN.finditer(text)
        if len(token[0]) > 1 and token[0] != token[0].lower() and not token[0][0].isdigit()
        if token[0] == "US" or token[0].lower() not in FUNCTION_WORDS
        if not token[0][1:].islower()
        or not _OPENS.search(text[max(0, token.start() - 12) : token.start()])
        or _OWNS_OR_SPEAKS.match(text, token.end())
    ]


def is_generic(name: str) -> bool:
    """Advice may speak of Monday, a CRM or SaaS without a source."""
    return name in _CALENDAR or name == "SaaS" or name.removesuffix("s").isupper()


def is_shorthand(name: str) -> bool:
    """A writer may put UK, AI or Q3 for many a longer phrase."""
    return bool(re.fullmatch(r"[A-Z]\.?[A-Z\d]\.?", name))


def is_in(name: str, wording: str) -> bool:
    """As a word, as a word with another ending, or as the initials of words in a row: LA for Los Angeles."""
    word = " ".join(words(name.replace(".", "")))
    root = word[: max(_ROOT, len(word) - _ENDING)] if name.istitle() else word.removesuffix("s")
    if f" {word} " in wording or f" {' '.join(words(name))} " in wording:
        return True
    if re.search(rf" {re.escape(root)}[a-z]{{0,{_ENDING + 1}}} " if len(root) >= _ROOT else f" {root}s? ", wording):
        return True
    if name in calendar.month_abbr:
        return f" {word}" in wording
    if name in _MONTHS:
        return f" {word[:3]} " in wording or bool(re.search(rf" \d{{4}} {_MONTHS.index(name):02} ", wording))
    initials = " (?:of |and )?".join(rf"{letter}\w+" for letter in root)
    return name.removesuffix("s").isupper() and len(root) in _ACRONYM and bool(re.search(f" {initials} ", wording))
