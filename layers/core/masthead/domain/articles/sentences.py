"""Splitting text into sentences. A doubtful stop is left alone: a long citation is better than half of one."""

import re
import textwrap
from collections.abc import Iterator

import sentencex

SENTENCE_LIMIT = 1_200  # characters; a longer run with no stop in it is cited in pieces

_LONG_QUOTATION = 400  # characters; a shorter one stays in one piece with the words that say whose it is
_WINDOW = 5_000  # characters split at a time, since unclosed quotation marks take the library quadratic time

# Each language has its own abbreviations, and is told by words that are common in it alone. The first wins a tie.
_COMMON_WORDS = {
    "en": "the of and to is that it for with was are this you we",
    "de": "der die das und ist nicht mit von den im um für auf ein eine zum wir sind wird",
    "es": "el los las del y por con una para es su",
    "fr": "le les des du et est pour une dans sur au nous",
    "it": "il di che per della gli è sono nel",
    "nl": "het een van niet voor zijn op wij",
    "pt": "os não uma com em ao são foi",
    "ru": "и в не на что с по за это",
}
_LANGUAGES = {language: frozenset(words.split()) for language, words in _COMMON_WORDS.items()}

_AFTER_A_STOP = re.compile(r"(?<=[.!?])(?:\)|\[\^?\w{1,12}\]|[⁰¹²³⁴-⁹]+)+(?= )")  # a bracket or a footnote's mark
_OPENING_QUOTE = re.compile(r'(?<!\S)"')
_CLOSING_QUOTE = re.compile(r'["”»]')
_UNSPACED_STOP = re.compile(r"[。！？][」』”）]*$")
_LEADS_TO_A_FIGURE = re.compile(r"\b(?:approx|avg|ca|est|max|min)\. $", re.IGNORECASE)
_ORDINAL = re.compile(r"(?<!\S)\d{1,2}\. $")


def split_sentences(text: str) -> list[str]:
    """Each sentence is a piece of the text, word for word, with its white space collapsed."""
    text = " ".join(text.split())
    language = _language(text)
    return [
        piece
        for whole in _split(text, text, language)
        for sentence in (_split(whole, _unquoted(whole), language) if len(whole) > _LONG_QUOTATION else [whole])
        for piece in within_limit(sentence)
    ]


def within_limit(sentence: str) -> list[str]:
    """A sentence in as few pieces as the limit allows."""
    if len(sentence) <= SENTENCE_LIMIT:
        return [sentence] if sentence else []
    return textwrap.wrap(sentence, SENTENCE_LIMIT, break_on_hyphens=False)


def _language(text: str) -> str:
    words = set(text[:_WINDOW].lower().split())
    return max(_LANGUAGES, key=lambda language: len(_LANGUAGES[language] & words))


def _unquoted(text: str) -> str:
    """Of the same length, with no quotation closed, so that the library splits inside it."""
    return _CLOSING_QUOTE.sub(" ", _OPENING_QUOTE.sub("“", text))


def _split(text: str, shown: str, language: str) -> Iterator[str]:
    """Cuts `text` where the library cuts `shown`, which is the same but for marks that would mislead it."""
    shown = _AFTER_A_STOP.sub(lambda marks: " " * len(marks[0]), shown).encode(errors="replace").decode()
    start = 0
    for stop in _stops(shown, language):
        if _ends(text[max(start, stop - 20) : stop], text[stop : stop + 20], language):
            yield text[start:stop].strip()
            start = stop
    yield text[start:].strip()


def _stops(text: str, language: str) -> Iterator[int]:
    start = 0
    while start < len(text):
        found = sentencex.get_sentence_boundaries(language, text[start : start + _WINDOW])
        stops = [start + sentence["start_index"] for sentence in found[1:]]
        yield from stops
        start = stops[-1] if stops and start + _WINDOW < len(text) else start + _WINDOW


def _ends(before: str, after: str, language: str) -> bool:
    """The library also cuts inside an address, after a list's own number, and in the middle of a clause."""
    if _UNSPACED_STOP.search(before):
        return not after.startswith("と")  # which joins a Japanese quotation to its speaker
    if not before.endswith(" ") or after.partition(" ")[0].islower() or not any(map(str.isalnum, after)):
        return False
    if ordinal := _ORDINAL.search(before):
        return ordinal.start() > 0 and language != "de"
    return not (_LEADS_TO_A_FIGURE.search(before) and not after[0].isalpha())
