"""Knowing a theme again by what its stories are about, whatever it is called this week."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from masthead.domain.articles.search import terms
from masthead.domain.evaluation.survey import Survey
from masthead.domain.history.summary import SENTENCE_LIMIT, clipped
from masthead.domain.runs.run import Source

KEPT = 4  # stories of a lead's theme
ALIKE = 0.14  # the cosine of two themes' terms, with the rarer in this week's pool counting for more
TITLE_WEIGHT = 3


def gist(source: Source) -> str:
    """Its title and, on a second line, its summary."""
    return f"{clipped(source.title)}\n{clipped(source.summary, SENTENCE_LIMIT)}"


def renamed(survey: Survey, sources: Sequence[Source], earlier: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """This week's themes that carry on an `earlier` one, which is given by its stories' gists, with its name."""
    themes: dict[str, list[str]] = defaultdict(list)
    for source in sources:
        themes[survey.theme(source)].append(gist(source))
    gists = [text for stories in (*themes.values(), *earlier.values()) for text in stories]
    having = Counter(term for text in gists for term in set(terms(text)))
    rarity = {term: math.log(len(gists) / count) for term, count in having.items()}
    then = {name: _weights(stories, rarity) for name, stories in earlier.items()}
    now = {name: _weights(stories, rarity) for name, stories in themes.items()}
    return {new: old for new in now for old in then if new != old and _cosine(now[new], then[old]) >= ALIKE}


def _weights(gists: Iterable[str], rarity: Mapping[str, float]) -> dict[str, float]:
    weights: dict[str, float] = defaultdict(float)
    for text in gists:
        title, _, summary = text.partition("\n")
        for term, count in Counter(terms(title) * TITLE_WEIGHT + terms(summary)).items():
            weights[term] += (1 + math.log(count)) * rarity[term]
    return weights


def _cosine(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    lengths = math.hypot(*one.values()) * math.hypot(*other.values())
    return sum(weight * other.get(term, 0) for term, weight in one.items()) / lengths if lengths else 0
