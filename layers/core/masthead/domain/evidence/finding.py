"""Finding the source sentences that a sentence with no citations rests on."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from masthead.domain.articles.documents import Citation, Evidence
from masthead.domain.evidence.index import Index, index, search_keys
from masthead.domain.evidence.words import terms

_MOST = 6  # sentences behind one claim
_NAMED_PUBLISHER = 1.25  # "Acme says that…" is to be looked for first in what Acme published
_SHORTLIST = 40  # sentences weighed closely at each step
_FROM_ANOTHER_SOURCE = 3  # new terms; with fewer, a large pool has a sentence to vouch for any stray figure or name

_Place = tuple[str, int]


def find(text: str, evidence: Evidence) -> tuple[Citation, ...]:
    """The closest sentence, then whichever adds the most of what is still unaccounted for."""
    indexes = {article: index(document) for article, document in evidence.items()}
    keys = search_keys(text)
    places = {key: [(a, n) for a, each in indexes.items() for n in each.numbers.get(key, ())] for key in keys}
    named = {article for article, document in evidence.items() if places.keys() & terms(document.publisher)}
    chosen: list[_Place] = []
    while len(chosen) < _MOST and (place := _next(keys, places, chosen, named, indexes)):
        chosen.append(place)
        theirs = _keys(place, indexes)
        if len(keys) == len(theirs) and all(key.startswith("#") for key in set(keys) ^ set(theirs)):
            break  # looking further could only find a changed figure in some other context
        places = {key: found for key, found in places.items() if key not in theirs}
    return tuple(Citation(article=article, sentence=number) for article, number in chosen)


def _next(
    keys: Sequence[str],
    wanted: Mapping[str, Sequence[_Place]],
    chosen: Sequence[_Place],
    named: set[str],
    indexes: Mapping[str, Index],
) -> _Place | None:
    total = sum(len(each.keys) for each in indexes.values())
    gains: dict[_Place, float] = defaultdict(float)
    for key, places in wanted.items():
        rarity = math.log(2 + total / (1 + len(places))) * (2 if key.startswith("#") and chosen else 1)
        for place in places:
            gains[place] += rarity * (_NAMED_PUBLISHER if place[0] in named else 1)
    new = Counter(place for places in wanted.values() for place in places)

    def bears(place: _Place) -> bool:
        """One shared word is chance, unless the sentence is next to one already chosen."""
        numbers = [number for article, number in chosen if article == place[0]]
        if not numbers:
            return not chosen or new[place] >= _FROM_ANOTHER_SOURCE
        return any(abs(number - place[1]) == 1 for number in numbers) or len({*keys} & {*_keys(place, indexes)}) > 1

    def worth(place: _Place) -> float:
        """More for terms in the same order, and for having little else."""
        theirs = _keys(place, indexes)
        in_order = len(set(pairwise(keys)) & set(pairwise(theirs))) / len(keys)
        return gains[place] * (1 + in_order + len(set(keys) & set(theirs)) / len(set(theirs)) / 4)

    return max(heapq.nlargest(_SHORTLIST, filter(bears, gains), key=gains.__getitem__), key=worth, default=None)


def _keys(place: _Place, indexes: Mapping[str, Index]) -> list[str]:
    article, number = place
    return indexes[article].keys[number - 1]
