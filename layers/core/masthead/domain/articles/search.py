"""What a search matches, and in what order. Words count in any order and any form, and all must be there."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from Stemmer import Stemmer

from masthead.domain.errors import MastheadError

QUERY_LIMIT = 20  # words
MOST_TERMS = 1_500  # of one text, the most frequent
LONGEST_TERM = 24  # characters
HEADING_WEIGHT = 5  # a word in a title counts as this many in the text
USUAL_LENGTH = 1_200  # words

_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|[^\W_\u3040-\u30ff\u4e00-\u9fff]+")  # Chinese has no spaces
_POSSESSIVE = re.compile(r"['’]s\b")

Postings = Mapping[str, int]
"""The texts that have a term, by id, each with the term's weight in it."""


def terms(text: str) -> list[str]:
    """The index stores these, so a change here needs a new index."""
    plain = _POSSESSIVE.sub("", _ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold())
    return [stem[:LONGEST_TERM] for stem in Stemmer("english").stemWords(_WORD.findall(plain))]


def query_terms(words: str) -> list[str]:
    found = list(dict.fromkeys(terms(words)))
    if not found:
        raise MastheadError("There is nothing to search for. Give a word or two.")
    if len(found) > QUERY_LIMIT:
        raise MastheadError(f"That is {len(found)} words, and a search takes {QUERY_LIMIT}. Leave some out.")
    return found


def weights(heading: str, text: str) -> dict[str, int]:
    """Each term's weight from 1 to 99, as in BM25: repeating a word helps less each time, and less in a long text."""
    counts = Counter(terms(text))
    damping = 1.2 * (0.5 + 0.5 * counts.total() / USUAL_LENGTH)
    counts.update(terms(heading) * HEADING_WEIGHT)
    return {term: max(1, int(100 * count / (count + damping))) for term, count in counts.most_common(MOST_TERMS)}


def ranked(postings: Sequence[Postings]) -> list[str]:
    """The texts that have every term, best first. The rarer a term, the more it counts."""
    commonest = max(map(len, postings))
    matches = set(postings[0]).intersection(*postings[1:])
    if not matches:
        return []
    rarities = [math.log(1 + commonest / len(having)) for having in postings]

    def score(match: str) -> float:
        return sum(having[match] * rarity for having, rarity in zip(postings, rarities, strict=True))

    return sorted(matches, key=lambda match: (-score(match), match))


def best_passage(sentences: Iterable[str], wanted: Collection[str]) -> str:
    """The first sentence that has the most of the terms."""
    return max(sentences, key=lambda sentence: len(set(terms(sentence)).intersection(wanted)), default="")
