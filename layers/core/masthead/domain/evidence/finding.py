"""Finding the source sentences that a sentence with no citations rests on."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from masthead.domain.articles.documents import Citation, Evidence
from masthead.domain.articles.sentences import split_sentences
from masthead.domain.evidence.figures import figures
from masthead.domain.evidence.quotations import quotations
from masthead.domain.evidence.words import plain, terms

_MOST = 6  # sentences behind one claim
_RETOLD = 0.7  # of a sentence's terms
_FEW_TERMS = 3
_NAMED_PUBLISHER = 1.25
_SHORTLIST = 40  # sentences weighed closely at each step
_FROM_ANOTHER_SOURCE = 3  # new terms; with fewer, a large pool has a sentence to vouch for any stray figure or name

# These say who spoke, which the source's own sentence has no need to.
_REPORTING = frozenset(terms("according says writes argues claims notes article author post piece"))

_Place = tuple[str, int]


@dataclass(frozen=True)
class Found:
    citations: tuple[Citation, ...]  # the closest first
    share: float  # of the sentence's terms that they have
    retold: bool = False  # it is one source sentence, word for word or nearly


class Finder:
    def __init__(self, evidence: Evidence) -> None:
        self._keys: dict[_Place, list[str]] = {}
        self._copies: dict[str, _Place] = {}
        self._places: dict[str, list[_Place]] = defaultdict(list)
        self._publishers: dict[str, set[str]] = {}
        for article, document in evidence.items():
            self._publishers[article] = set(terms(document.publisher))
            for number, sentence in enumerate(document.sentences, 1):
                place = article, number
                self._copies.setdefault(plain(sentence), place)
                self._keys[place] = _keys(sentence)
                for key in set(self._keys[place]):
                    self._places[key].append(place)

    def find(self, text: str) -> Found:
        """The closest sentence, then whichever adds the most of what is still unaccounted for."""
        if copied := self._copies.get(plain(text)):
            return Found(_citations([copied]), 1, retold=True)
        keys = _keys(text)
        quoted = (sentence for quotation in quotations(text) for sentence in split_sentences(quotation))
        chosen = list(dict.fromkeys(self._copies[sentence] for sentence in quoted if sentence in self._copies))
        wanted = set(keys).difference(*(self._keys[place] for place in chosen))
        while len(chosen) < _MOST and (place := self._next(keys, wanted, chosen)):
            chosen.append(place)
            wanted -= set(self._keys[place])
            if _differs_only_in_figures(keys, self._keys[place]):
                break  # looking further could only find the changed figure in some other context
        if not chosen:
            return Found((), 0)
        return Found(
            _citations(chosen), 1 - len(wanted) / max(1, len(set(keys))), _retells(keys, self._keys[chosen[0]])
        )

    def mentioning(self, word: str) -> list[str]:
        """A source that has this word, if any does."""
        return [self._places[key][0][0] for key in terms(word) if key in self._places]

    def _next(self, keys: list[str], wanted: set[str], chosen: list[_Place]) -> _Place | None:
        gains: dict[_Place, float] = defaultdict(float)
        new: Counter[_Place] = Counter()
        named = {article for article, publisher in self._publishers.items() if not publisher.isdisjoint(keys)}
        for key in sorted(wanted):
            places = self._places.get(key, [])
            rarity = math.log(2 + len(self._keys) / (1 + len(places))) * (2 if key.startswith("#") and chosen else 1)
            for place in places:
                gains[place] += rarity
                new[place] += 1
        for place in gains:  # "Acme says that…" is to be looked for first in what Acme published
            gains[place] *= _NAMED_PUBLISHER if place[0] in named else 1
        articles = {article for article, _ in chosen}
        allowed = [p for p in gains if not chosen or p[0] in articles or new[p] >= _FROM_ANOTHER_SOURCE]
        shortlist = sorted(allowed, key=lambda place: -gains[place])[:_SHORTLIST]
        bearing = [place for place in shortlist if not chosen or self._bears_on(keys, place, chosen)]
        return max(bearing, key=lambda place: gains[place] * self._likeness(keys, place), default=None)

    def _bears_on(self, keys: list[str], place: _Place, chosen: list[_Place]) -> bool:
        """One shared word is chance, unless the sentence is next to one already chosen."""
        beside = any(article == place[0] and abs(number - place[1]) == 1 for article, number in chosen)
        return beside or len(set(keys).intersection(self._keys[place])) > 1

    def _likeness(self, keys: list[str], place: _Place) -> float:
        """From 1 up: more for terms in the same order, and for having little else."""
        theirs = self._keys[place]
        in_order = len(set(pairwise(keys)) & set(pairwise(theirs))) / len(keys)
        return 1 + in_order + len(set(keys) & set(theirs)) / len(set(theirs)) / 4


def _keys(text: str) -> list[str]:
    """A sentence's terms in order, with each figure as its value, however it is written."""
    text, keys, position = plain(text), [], 0
    for figure in figures(text):
        value = figure.value if isinstance(figure.value, str) else figure.value.normalize()
        keys += [*terms(text[position : figure.start]), f"#{value}"]
        position = figure.end
    return [key for key in (*keys, *terms(text[position:])) if key not in _REPORTING]


def _retells(keys: list[str], source: list[str]) -> bool:
    shared = len(set(keys) & set(source))
    return shared >= max(_FEW_TERMS, _RETOLD * len(set(keys)), len(set(source)) / 2)


def _differs_only_in_figures(keys: list[str], source: list[str]) -> bool:
    return len(keys) == len(source) and all(key.startswith("#") for key in set(keys) ^ set(source))


def _citations(places: Iterable[_Place]) -> tuple[Citation, ...]:
    return tuple(Citation(article=article, sentence=number) for article, number in places)
