"""Small words that turn a statement ("not", "may", "fell"), each with the words that it bears on."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from masthead.domain.evidence.words import FUNCTION_WORDS, clauses, stem

_REACH = 3  # words either side


@dataclass(frozen=True)
class Cue:
    word: str
    before: tuple[str, ...]  # the terms of its clause, in order
    after: tuple[str, ...]

    @property
    def near(self) -> frozenset[str]:
        return frozenset((*self.before[-_REACH:], *self.after[:_REACH]))

    @property
    def clause(self) -> frozenset[str]:
        return frozenset((*self.before, *self.after))

    @property
    def place(self) -> tuple[str, ...]:
        """The closest terms, in order, as they would stand if the cue were taken out."""
        return (*self.before[-2:], *self.after[:2])


@dataclass(frozen=True)
class Reading:
    """A sentence as its cues of one kind, and its other terms clause by clause."""

    cues: tuple[Cue, ...]
    clauses: tuple[tuple[str, ...], ...]

    @property
    def terms(self) -> tuple[str, ...]:
        return tuple(term for clause in self.clauses for term in clause)

    def repeats(self, cue: Cue) -> bool:
        """Whether it has the very words that stand round another sentence's cue."""
        return len(cue.place) > 1 and f" {' '.join(cue.place)} " in f" {' '.join(self.terms)} "

    def restates(self, cue: Cue) -> bool:
        """Whether it says, in any order, what another sentence's cue bears on."""
        head = cue.after[:1] or cue.before[-1:]
        shared = cue.near.intersection(self.terms)
        if not head or head[0] not in shared:
            return False
        most_of_it = len(shared) >= min(len(cue.near), max(2, len(cue.near) / 2))
        return most_of_it or len(cue.clause.intersection(self.terms)) >= max(_REACH, 0.7 * len(set(self.terms)))


def read(text: str, pattern: re.Pattern[str]) -> Reading:
    """The pattern is matched against each clause's words, in lower case with single spaces."""
    cues, kept = [], []
    for clause in clauses(text):
        line = " ".join(clause)
        for match in pattern.finditer(line):
            sides = (_terms(pattern.sub("", side)) for side in (line[: match.start()], line[match.end() :]))
            cues.append(Cue(match[0], *sides))
        kept.append(_terms(pattern.sub("", line)))
    return Reading(tuple(cues), tuple(kept))


def unmatched(these: Sequence[Cue], those: Iterable[Cue]) -> list[Cue]:
    """These cues, less one for each of those that bears on the same words."""
    left = list(these)
    for other in those:
        closest = max(left, key=lambda cue: _likeness(cue, other), default=None)
        if closest and any(_likeness(closest, other)):
            left.remove(closest)
    return left


def dropped(claim: Reading, sources: Sequence[Reading]) -> list[Cue]:
    """The sources' cues that the claim has no counterpart for, unless a source also says as much without one."""
    return [
        cue
        for source in sources
        for cue in unmatched(source.cues, claim.cues)
        if not any(_says_plainly(other, claim, cue) for other in sources if other is not source)
    ]


def added(claim: Reading, sources: Sequence[Reading]) -> list[Cue]:
    left = [set(unmatched(claim.cues, source.cues)) for source in sources]
    return [cue for cue in claim.cues if all(cue in each for each in left)]


def _likeness(cue: Cue, other: Cue) -> tuple[int, int, bool]:
    bare = cue.word == other.word and not (cue.clause and other.clause)
    return len(cue.near & other.near), len(cue.clause & other.clause), bare


def _says_plainly(source: Reading, claim: Reading, cue: Cue) -> bool:
    said = cue.near.intersection(claim.terms)
    fuller = len(set(claim.terms).intersection(source.terms)) >= len(cue.clause.intersection(claim.terms))
    return fuller and said <= set(source.terms) and not any(said & other.near for other in source.cues)


def _terms(line: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in line.split() if word not in FUNCTION_WORDS)
