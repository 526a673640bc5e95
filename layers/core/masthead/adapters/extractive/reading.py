"""One pass over a document, which every operation then shares."""

import math
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from masthead.adapters.extractive.quotable import is_furniture, stands_alone
from masthead.adapters.extractive.signals import Signal, signals
from masthead.adapters.extractive.terms import Index, Stems, content, mentions, stems
from masthead.domain.documents import BlockKind, Document
from masthead.domain.panel import Member

REMEMBERED = 160  # documents: more than the block of articles that the members read together
KEYWORDS = 15
REPEATS = 0.5  # the share of its subject words that a sentence may have in common with one already chosen

_WORTH = {
    Signal.FIGURE: 0.3,
    Signal.EVENT: 0.2,
    Signal.FINDING: 0.25,
    Signal.REASON: 0.15,
    Signal.ADVICE: 0.1,
    Signal.PROBLEM: 0.05,
    Signal.HYPE: -0.4,
    Signal.SUPPOSED: -0.6,
}


@dataclass(frozen=True, slots=True)
class Excerpt:
    """One sentence, and what can be told of it."""

    number: int
    text: str
    words: Stems
    signals: Signal
    quotable: bool  # it can be printed by itself
    worth: float  # how much of the article it carries; about 1 for a good sentence

    def shows(self, wanted: Signal) -> bool:
        return bool(self.signals & wanted)

    def interest(self, member: Member) -> float:
        """Its worth through a member's lens. A contrarian looks for trouble too."""
        troubled = member.role == "contrarian" and self.shows(Signal.PROBLEM | Signal.CAVEAT)
        return self.worth + 0.25 * min(2, mentions(self.words, member.lens)) + 0.5 * troubled

    def repeats(self, other: "Excerpt") -> bool:
        mine, theirs = content(self.words), content(other.words)
        return self.text == other.text or len(mine & theirs) > REPEATS * max(1, min(len(mine), len(theirs)))


@dataclass(frozen=True, slots=True)
class Reading:
    index: Index
    excerpts: tuple[Excerpt, ...]  # everything but headings and code
    code: float  # the share of its sentences that are lines of code

    def showing(self, wanted: Signal) -> list[Excerpt]:
        return [excerpt for excerpt in self.excerpts if excerpt.shows(wanted)]

    def rate(self, wanted: Signal, enough: float) -> float:
        """From 0 to 1, which is reached when `enough` of the sentences show a signal. One alone never reaches it."""
        return min(1, len(self.showing(wanted)) / max(3, enough * len(self.excerpts)))

    @property
    def quotable(self) -> list[Excerpt]:
        return [excerpt for excerpt in self.excerpts if excerpt.quotable]

    @property
    def citable(self) -> Sequence[Excerpt]:
        """What stands alone or, in a table or a note that has nothing of the kind, whatever there is."""
        return self.quotable or [e for e in self.excerpts if not is_furniture(e.text)] or self.excerpts


def best(
    candidates: Iterable[Excerpt], most: int, by: Callable[[Excerpt], float], beside: Sequence[Excerpt] = ()
) -> list[Excerpt]:
    """The highest scoring, best first, of which none repeats another or one that it will stand beside."""
    chosen: list[Excerpt] = []
    for candidate in sorted(candidates, key=by, reverse=True):
        if len(chosen) >= most:
            break
        if not any(candidate.repeats(other) for other in (*beside, *chosen)):
            chosen.append(candidate)
    return chosen


_readings: OrderedDict[str, Reading] = OrderedDict()
_lock = threading.Lock()


def read(document: Document) -> Reading:
    # Held throughout: threads gain nothing on work like this, and would each repeat it.
    with _lock:
        if document.hash not in _readings:
            _readings[document.hash] = _read(document)
        _readings.move_to_end(document.hash)
        if len(_readings) > REMEMBERED:
            _readings.popitem(last=False)
        return _readings[document.hash]


def _read(document: Document) -> Reading:
    placed = [(number, kind, opens, text, stems(text)) for number, kind, opens, text in _placed(document)]
    title = stems(document.title)
    keywords = _keywords((words for *_, words in placed), title)
    excerpts = []
    for number, kind, opens, text, words in placed:
        if kind == "heading":
            continue
        shown = signals(text)
        # A block quotation is somebody else's words, which would print as the publisher's.
        quotable = kind in ("prose", "item") and Signal.PITCH not in shown and stands_alone(text)
        worth = _centrality(words, keywords) + sum(points for signal, points in _WORTH.items() if signal in shown)
        worth += 0.3 / (1 + len(excerpts) / 4) + 0.1 * opens - 0.3 * (kind == "item") - 0.2 * (len(words) < 12)
        excerpts.append(Excerpt(number, text, words, shown, quotable, worth))
    index = Index((word for *_, words in placed for word in words), title)
    return Reading(index, tuple(excerpts), code=1 - len(placed) / max(1, len(document.sentences)))


def _placed(document: Document) -> Iterator[tuple[int, BlockKind, bool, str]]:
    """Each sentence that is not code: its number, its block's kind, whether it opens the block, and its text."""
    first = 1
    for block in document.blocks:
        if block.kind != "code":
            yield from ((first + n, block.kind, n == 0, text) for n, text in enumerate(block.sentences))
        first += len(block.sentences)


def _keywords(sentences: Iterable[Stems], title: Stems) -> dict[str, float]:
    """What the article is about: its title's words and those that it keeps coming back to, weighted up to 1."""
    counts = Counter(word for words in sentences for word in sorted(content(words)))
    top = math.log1p(max(counts.values(), default=1))
    weights = {word: 0.6 * math.log1p(times) / top for word, times in counts.most_common(KEYWORDS) if times > 1}
    return weights | {word: 0.4 + 0.6 * math.log1p(counts[word]) / top for word in content(title)}


def _centrality(words: Stems, keywords: Mapping[str, float]) -> float:
    carried = math.fsum(keywords.get(word, 0) for word in content(words))
    return min(1, carried / math.sqrt(max(len(words), 16)) * 1.3)
