"""Finding a panel's terms in a text, whatever their case or ending."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from masthead.domain.articles.words import words_in

Stems = tuple[str, ...]

# BM25's two constants, and the length of a usual article in words. Articles are read one at a time, so there is no
# collection from which to take that length, or a term's rarity: the panel's author vouches for each term.
K1, B, USUAL_LENGTH = 2.0, 0.9, 1_000
SHORTEST = 700  # words; anything shorter is weighed as this long, or one passing mention would be a subject
TITLE_WEIGHT = 3  # a term in the title counts as this many in the text
PHRASE_WEIGHT = 2  # a phrase is seldom met by accident

_ENDING = re.compile(r"(?<=\w{3})(?:(?<![su])s|(?<!e)ed)$|(?<=\w{3})(?<!market)(?<!account)ing$")
_DOUBLED = re.compile(r"(?<=\w\w)([^\Wls])\1$")
_FUNCTION_WORDS = """
a about after again all also always am an and another any are around as at back be because been before being between
both but by can can't could did didn't do does doesn't doing don't down each even ever every few first for from get go
going good got had has have he her here him his how i i'd i'll i'm i've if in into is isn't it its just know let like
lot made make many may me might more most much must my need never new no not now of off often on once one only or other
our out over own really same see she should so some something still such take than that the their them then there
these they they're thing think this those through time to too two up us use very want was way we we'll we're we've
well were what when where whether which while who why will with without work would you you'll you're you've your
"""


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """Price, prices, priced and pricing are one word."""
    word = word.replace("’", "'").removesuffix("'s")
    word = re.sub(r"(?<=\w\w)ie[sd]$", "y", word).removesuffix("s" if word.endswith("ings") else "")
    word = _ENDING.sub("", word)
    word = word.removesuffix("e") if len(word) > 3 else word
    return _DOUBLED.sub(r"\1", word)


def stems(text: str) -> Stems:
    return tuple(map(_stem, words_in(text)))


_FUNCTION_STEMS = frozenset(stems(_FUNCTION_WORDS))


def content(words: Stems) -> frozenset[str]:
    """The words that say what a text is about."""
    return frozenset(word for word in words if word not in _FUNCTION_STEMS and not word.isdigit())


class TermIndex:
    """A text, ready to be asked how much it has to do with a term."""

    def __init__(self, words: Iterable[str], title: Stems = ()) -> None:
        self._counts = Counter(words := tuple(words))
        self._text, self._title = _spaced(words), _spaced(title)
        self._damping = 1 - B + B * max(len(words), SHORTEST) / USUAL_LENGTH

    def saturated(self, times: float, half: float = K1) -> float:
        """BM25's curve, from 0 towards 1. In an article of the usual length, `half` occurrences reach a half."""
        return times / (times + half * self._damping)

    def weight(self, term: str) -> float:
        if not (words := _term(term)):
            return 0
        times = self._counts[words[0]]
        if times and len(words) > 1:
            times = PHRASE_WEIGHT * self._text.count(_spaced(words))
        times += TITLE_WEIGHT * self._title.count(_spaced(words))
        return self.saturated(times)

    def found(self, terms: Iterable[str]) -> dict[str, float]:
        """The weight of each term that occurs, heaviest first. Two spellings of one term count once."""
        distinct = {_term(term): term for term in terms}.values()
        weights = {term: weight for term in distinct if (weight := self.weight(term))}
        return dict(sorted(weights.items(), key=lambda entry: -entry[1]))

    def match(self, terms: Iterable[str], best: int) -> float:
        """From 0 to 1: the mean of the `best` heaviest terms, so that a long list has no advantage in itself."""
        terms = tuple(terms)
        best = max(1, min(best, (len(terms) + 1) // 2))
        return sum(list(self.found(terms).values())[:best]) / best


def mentions(words: Stems, terms: Iterable[str]) -> int:
    """How many of the terms a sentence has."""
    text = _spaced(words)
    return sum(_spaced(_term(term)) in text for term in terms if _term(term))


@lru_cache(maxsize=4_096)
def _term(term: str) -> Stems:
    return stems(term)


def _spaced(words: Stems) -> str:
    return f" {'  '.join(words)} "
