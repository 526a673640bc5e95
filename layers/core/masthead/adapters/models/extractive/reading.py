"""One pass over a document, which every operation then shares."""

import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from masthead.adapters.models.extractive.quotable import has_plain_verb, is_furniture, stands_alone
from masthead.adapters.models.extractive.salience import Placed, Salience, placed
from masthead.adapters.models.extractive.signals import Cue, signals
from masthead.adapters.models.extractive.terms import TITLE_WEIGHT, Stems, TermIndex, content, mentions, stems
from masthead.domain.articles.documents import Document
from masthead.domain.panel.panel import Member

REMEMBERED = 160  # documents: more than the block of articles that the members read together
REPEATS = 0.5  # the share of its subject words that a sentence may have in common with one already chosen

_SUFFIX = re.compile(r"\s*[:|(–—].*|\s(?:blog|handbook|engineering|newsletter)$", re.IGNORECASE)  # "Acme Blog"


@dataclass(frozen=True, slots=True)
class Excerpt:
    """One sentence, and what can be told of it."""

    number: int
    text: str
    words: Stems
    signals: Cue
    row: bool  # of a table, or a field of a data file
    quotable: bool  # it can be printed by itself
    worth: float  # how much of the article it carries; about 1 for a good sentence

    def shows(self, wanted: Cue) -> bool:
        return self.signals._value_ & wanted._value_ != 0  # `&` on flags is ten times slower, and this is hot

    def interest(self, member: Member) -> float:
        """Its worth through a member's lens. A contrarian looks for trouble too."""
        troubled = member.role == "contrarian" and self.shows(Cue.PROBLEM | Cue.CAVEAT)
        return self.worth + 0.25 * min(2, mentions(self.words, member.lens)) + 0.5 * troubled

    def repeats(self, other: "Excerpt") -> bool:
        if self.row and other.row:  # they share their columns' names, and differ in their figures
            return self.text == other.text
        mine, theirs = content(self.words), content(other.words)
        return self.text == other.text or len(mine & theirs) > REPEATS * max(1, min(len(mine), len(theirs)))


@dataclass(frozen=True, slots=True)
class Scan:
    index: TermIndex
    title: Cue
    excerpts: tuple[Excerpt, ...]  # everything but headings and code
    code: float  # the share of its sentences that are lines of code
    prose: float  # the share of its excerpts that are in paragraphs, not lists or tables

    def showing(self, wanted: Cue) -> list[Excerpt]:
        return [excerpt for excerpt in self.excerpts if excerpt.shows(wanted)]

    def rate(self, wanted: Cue, half: float) -> float:
        """From 0 towards 1: how much the article shows a signal. `half` sentences that show it reach a half."""
        in_title = TITLE_WEIGHT if self.title & wanted else 0
        return self.index.saturated(len(self.showing(wanted)) + in_title, half)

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


_readings: OrderedDict[str, Scan] = OrderedDict()
_lock = threading.Lock()


def read(document: Document) -> Scan:
    # Held throughout: threads gain nothing on work like this, and would each repeat it.
    with _lock:
        if document.hash not in _readings:
            _readings[document.hash] = _read(document)
        _readings.move_to_end(document.hash)
        if len(_readings) > REMEMBERED:
            _readings.popitem(last=False)
        return _readings[document.hash]


def _read(document: Document) -> Scan:
    sentences, title = list(placed(document)), stems(document.title)
    salience = Salience(sentences, title)
    itself = [_SUFFIX.sub("", document.publisher)]
    excerpts = []
    for sentence in sentences:
        if sentence.kind == "heading":
            continue
        shown = signals(sentence.text)
        quotable = Cue.PITCH not in shown and _is_a_statement(sentence, shown) and stands_alone(sentence.text)
        if mentions(sentence.words, itself):
            shown |= Cue.SELF
        worth = salience.of(sentence, shown)
        is_row = sentence.kind == "row"
        excerpts.append(Excerpt(sentence.number, sentence.text, sentence.words, shown, is_row, quotable, worth))
    return Scan(
        index=TermIndex((word for sentence in sentences for word in sentence.words), title),
        title=signals(document.title),
        excerpts=tuple(excerpts),
        code=1 - len(sentences) / max(1, len(document.sentences)),
        prose=sum(sentence.kind == "prose" for sentence in sentences) / max(1, len(excerpts)),
    )


def _is_a_statement(sentence: Placed, shown: Cue) -> bool:
    """A list's item is often a phrase with a full stop. A block quotation would print as the publisher's words."""
    if sentence.kind == "item":
        return bool(shown & (Cue.EVENT | Cue.ADVICE)) or has_plain_verb(sentence.text)
    return sentence.kind == "prose"
