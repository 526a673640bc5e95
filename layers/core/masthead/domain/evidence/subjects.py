"""A real figure beside another subject."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from masthead.domain.evidence.figures import Figure, figures, same
from masthead.domain.evidence.names import names
from masthead.domain.evidence.numerals import is_year
from masthead.domain.evidence.units import UNSTATED
from masthead.domain.evidence.words import plain, terms, words

_REACH = 4  # terms either side of a figure
_CLEARLY_CLOSER = 0.4
_TURN = re.compile(r"[,;] | (?:and|but|while|whereas|versus) ")
# What figures are commonly of. The words on one line can mean the same thing.
_MEASURES = {
    word: line.split()[0]
    for line in """revenue revenues sales turnover income arr mrr bookings
    profit profits margin margins earnings
    cost costs price prices pricing fee fees spend spending expenses bill budget
    churn cancellations attrition
    retention renewals
    headcount employees staff workers engineers reps hires
    customers clients accounts users buyers subscribers companies businesses firms
    traffic visitors visits views pageviews
    signups leads registrations
    conversion conversions
    funding investment round
    valuation""".splitlines()
    for word in line.split()
}


@dataclass(frozen=True)
class _Setting:
    """A figure, with the part of its sentence that belongs to it and to no other figure."""

    sentence: str
    figure: Figure
    before: tuple[str, ...]  # terms, nearest first
    after: tuple[str, ...]
    names: frozenset[str]
    measures: frozenset[str]

    def touches(self, other: "_Setting") -> bool:
        """Whether they are one figure, or parts of one: 95:5, 30-40."""
        gap = max(self.figure.start, other.figure.start) - min(self.figure.end, other.figure.end)
        return self.sentence == other.sentence and gap <= 1

    def closeness(self, term: str, before: bool) -> float:
        """A term counts for half when it has changed sides."""
        near, far = (self.before, self.after) if before else (self.after, self.before)
        return max(share / (side.index(term) + 1) if term in side else 0 for side, share in ((near, 1), (far, 0.5)))

    def fit(self, other: "_Setting") -> float:
        shared = {(term, True) for term in self.before} | {(term, False) for term in self.after}
        return float(sum((self.closeness(*term) * other.closeness(*term)) ** 0.5 for term in sorted(shared)))


def moved_figures(text: str, passages: Sequence[str]) -> Iterator[str]:
    cited = [setting for passage in passages for setting in _settings(passage)]
    said = set(words(text))
    for claimed in _settings(text):
        own = [source for source in cited if same(claimed.figure, source.figure)]
        if not own:
            continue
        rivals = [s for s in cited if _comparable(claimed.figure, s.figure) and not any(s.touches(o) for o in own)]
        rival = max(rivals, key=claimed.fit, default=None)
        if rival and claimed.fit(rival) > max(map(claimed.fit, own)) + _CLEARLY_CLOSER:
            yield f"the source gives {rival.figure.text} for this, and {claimed.figure.text} for something else"
        elif all(subjects := [_other_subject(claimed, source, said) for source in own]):
            yield f"the source gives {claimed.figure.text} for {subjects[0]}"


def _other_subject(claimed: _Setting, source: _Setting, said: set[str]) -> str:
    if claimed.names and source.names and said.isdisjoint(name.lower() for name in source.names):
        return " ".join(sorted(source.names))
    if claimed.measures and source.measures and source.measures.isdisjoint(map(_MEASURES.get, said)):
        return " and ".join(sorted(source.measures))
    return ""


def _comparable(figure: Figure, other: Figure) -> bool:
    return other.unit in (figure.unit, UNSTATED) and is_year(figure.text) == is_year(other.text)


def _settings(text: str) -> Iterator[_Setting]:
    text = plain(text)
    found = figures(text)
    subjects = {name.key: name.text for name in names(text) if not name.generic}
    for n, figure in enumerate(found):
        before = _TURN.split(text[found[n - 1].end : figure.start], maxsplit=1)[-1] if n else text[: figure.start]
        after = (
            _TURN.split(text[figure.end : found[n + 1].start], maxsplit=1)[0] if found[n + 1 :] else text[figure.end :]
        )
        yield _Setting(
            text,
            figure,
            before=tuple(reversed(terms(before)[-_REACH:])),
            after=tuple(terms(after)[:_REACH]),
            names=frozenset(subjects[word] for word in words(before)[-_REACH:] if word in subjects),
            measures=frozenset(
                _MEASURES[word] for word in (*words(before)[-_REACH:], *words(after)[:2]) if word in _MEASURES
            ),
        )
