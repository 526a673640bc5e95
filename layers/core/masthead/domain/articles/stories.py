"""Near-copies are one story: a syndicated post, or five reprints of one press release."""

import datetime as dt
import heapq
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable

from masthead.domain.articles.article import Article
from masthead.domain.articles.documents import Document
from masthead.domain.values import Value

STORY_LIFE = dt.timedelta(days=35)  # longer than any issue looks back; a later reprint is a story of its own

_PHRASE = 4  # words
_SAMPLE = 128  # phrases
_LEAST_PHRASES = 40  # with fewer, two texts agree by their boilerplate alone
_OF_THE_SHORTER, _OF_THE_LONGER = 0.6, 0.4  # a round-up that quotes all of a short post is no copy of it
_FROM_ONE_PUBLISHER = 0.85  # whose posts may share a template
_CREDITS_ANOTHER = re.compile(
    r"\b(?:originally|first) (?:published|appeared|posted|ran) (?:on|in|at|by)\b"
    r"|\b(?:re-?published|reprinted|re-?posted|cross-?posted|syndicated) (?:here )?(?:from|with)\b",
    re.IGNORECASE,
)


class Sketch(Value):
    """A text's phrases with the lowest hashes: a sample that two copies would both choose."""

    story: str
    publisher: str
    phrases: tuple[int, ...]
    partial: bool = False


def phrases(text: str) -> set[int]:
    """A hash of every run of four words."""
    words = re.findall(r"[\u3040-\u9fff]|\w+", text.casefold())
    return {zlib.crc32(" ".join(words[at : at + _PHRASE]).encode()) for at in range(len(words) - _PHRASE + 1)}


def sketch(article: Article, document: Document) -> Sketch:
    lowest = tuple(heapq.nsmallest(_SAMPLE, phrases(document.text)))
    return Sketch(story=article.story, publisher=article.publisher, phrases=lowest, partial=document.partial)


def originality(article: Article, document: Document) -> tuple[bool, dt.datetime, str]:
    """Sorts the original before its copies: it credits nobody else, and it came first."""
    edges = " ".join(document.sentences[:3] + document.sentences[-3:])
    return bool(_CREDITS_ANOTHER.search(edges)), article.published or article.first_seen, article.id


class Stories:
    """The recent stories, found by their phrases."""

    def __init__(self, sketches: Iterable[Sketch]) -> None:
        self._sketches: list[Sketch] = []
        self._holding: dict[int, list[int]] = defaultdict(list)
        for known in sketches:
            self._keep(known)

    def place(self, new: Sketch) -> Sketch:
        """The sketch with its story settled: that of its nearest copy, or else its own."""
        shared = Counter(position for phrase in new.phrases for position in self._holding.get(phrase, ()))
        nearest = (self._sketches[position] for position, _ in shared.most_common(10))
        story = next((other.story for other in nearest if _are_copies(new, other)), new.story)
        placed = Sketch(story=story, publisher=new.publisher, phrases=new.phrases, partial=new.partial)
        self._keep(placed)
        return placed

    def _keep(self, known: Sketch) -> None:
        for phrase in known.phrases:
            self._holding[phrase].append(len(self._sketches))
        self._sketches.append(known)


def _are_copies(one: Sketch, other: Sketch) -> bool:
    if min(len(one.phrases), len(other.phrases)) < _LEAST_PHRASES:
        return False
    # Below the lower of two full samples' highest hashes, each holds every phrase of its text.
    ceiling = min((s.phrases[-1] for s in (one, other) if len(s.phrases) == _SAMPLE), default=2**32)
    shorter, longer = sorted(({phrase for phrase in s.phrases if phrase <= ceiling} for s in (one, other)), key=len)
    shared = len(shorter & longer)
    if one.publisher == other.publisher:  # a podcast may give every episode the same blurb
        return not (one.partial or other.partial) and shared >= _FROM_ONE_PUBLISHER * len(longer)
    return shared >= _OF_THE_SHORTER * len(shorter) and shared >= _OF_THE_LONGER * len(longer)
