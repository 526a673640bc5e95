"""Small changes that turn a source's meaning: a "not" or a "may" lost, "fell" for "rose", one name for another.

These are guesses from the words alone, so each is only ever a suspicion.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from itertools import groupby

from masthead.domain.evidence.arithmetic import may_give
from masthead.domain.evidence.figures import Figure, offered, stated
from masthead.domain.evidence.names import is_in, names
from masthead.domain.evidence.quotations import wording
from masthead.domain.evidence.words import FUNCTION_WORDS, clauses, plain, stem, terms, words

_REACH = 3  # terms either side of a word that it bears on
_NAME = "<name>"
_DENIAL = re.compile(
    r"(?<!whether or )not(?! only| just)|no(?! (?:doubt|matter|(?:more|less|fewer) than)\b)|never|nobody|none|nothing"
    r"|neither|without|hardly|unable|except|exclud\w+|lack\w*|(?:fail|refus|declin)\w* to|den(?:y|ies|ied)"
)
# These can stand for a "not" in a paraphrase, but a sentence may gain or lose one and mean the same.
_SOFT_DENIAL = re.compile(
    rf"{_DENIAL.pattern}|0|zero|free|instead|rather than|un(?!der|i|til)\w{{4,}}|(?:avoid|stop)\w*"
)
_HEDGE = re.compile(
    r"(?<!\bin )(?<!\d )may(?! \d)|might|could(?! not)|perhaps|maybe|p(?:ossib|robab|otential)ly|likely|reportedly"
    r"|allegedly|seems?|(?:appears?|expected|tends?) to|sometimes|often|usually|typically|roughly|approximately"
    r"|nearly|almost|(?:up to|about|around)(?= \d)"
)
_NEGATIVE_PREFIX = re.compile(r"^(?:un|in|im|dis|mis|non)(?=\w{4})")
# On each line, the words between one pair of strokes rule out all the others.
_ALTERNATIVES = """
    rise rose increase grow grew growth gain jump raise boost higher high more expand up maximum most above over / \
    fall fell decrease decline drop shrink cut reduce lower low less fewer down minimum least below under lose lost
    good better best strong effective efficient advanced improve enhance help positive significant / \
    bad worse worst weak poor mediocre outdated harm hinder worsen negative negligible
    before earlier early / after later late
    start begin began open launch continue / stop end finish close cancel
    win won succeed success profit / lose lost fail failure loss
    accept approve agree support praise allow / reject refuse oppose against criticize ban
    buy bought acquire / sell sold
    add include / remove exclude
    fast faster quick / slow slower
    cheap cheaper affordable free / expensive costly
    easy easier simple / hard harder difficult complex
    large larger big major long longer / small smaller minor short shorter
    new newest latest / old oldest
    revenue sales income / margin profit / cost price spend / churn / headcount staff employees / customers users
    hour / day daily / week weekly / month monthly / quarter quarterly / year yearly annual
    first / second / third / last
"""


@dataclass(frozen=True)
class _Cue:
    """A word that turns a statement, with the terms of its clause that it bears on."""

    word: str
    before: tuple[str, ...]
    after: tuple[str, ...]

    @property
    def near(self) -> set[str]:
        return {*self.before[-_REACH:], *self.after[:_REACH]}

    def is_restated_in(self, said: set[str]) -> bool:
        head = self.after[:1] or self.before[-1:]
        return bool(said.intersection(head)) and len(self.near & said) >= max(
            min(2, len(self.near)), len(self.near) / 2
        )


def negation_changes(text: str, passages: Sequence[str]) -> Iterator[str]:
    cited = " | ".join(passages)
    stand_ins = [cue for cue in _cues(cited, _SOFT_DENIAL) if _DENIAL.fullmatch(cue.word) or cue.word not in text]
    for cue in _unanswered(_cues(text, _DENIAL), stand_ins):
        yield f'the sentence has "{cue.word}" here, and the source does not'
    for cue in _lost(text, passages, _DENIAL, _SOFT_DENIAL):
        yield f'the source has "{cue.word}" here, and the sentence does not'
    if not _cues(cited, _DENIAL):
        sourced = set(terms(cited))
        for word in words(text):
            root = _NEGATIVE_PREFIX.sub("", word)
            if stem(word) not in sourced and stem(root) in sourced:
                yield f'the sentence has "{word}" where the source has "{root}"'


def lost_hedges(text: str, passages: Sequence[str]) -> Iterator[str]:
    for cue in _lost(text, passages, _HEDGE, _HEDGE):
        yield f'the source hedges with "{cue.word}", and the sentence does not'


def opposites(text: str, passages: Sequence[str]) -> Iterator[str]:
    for sides in _alternatives():
        said, cited = (
            [(side, cue) for side in sides for cue in _cues(line, side)] for line in (text, " | ".join(passages))
        )
        for side, cue in said:
            nearest = max(cited, key=lambda other: (_likeness(cue, other[1]), other[0] is side), default=None)
            if nearest and nearest[0] is not side and _likeness(cue, nearest[1]) > 1:
                yield f'the sentence has "{cue.word}" where the source has "{nearest[1].word}"'


def moved_figures(text: str, passages: Sequence[str]) -> Iterator[str]:
    """A figure among words that the source has round another of the same unit."""
    cited = [(figure, _round(figure)) for line in passages for figure in offered(line) if not figure.implied]
    for readings in stated(text):
        figure = readings[0]
        same, others = [], []
        for other, cue in cited:
            if any(may_give(other, each) for each in readings):
                same.append(_likeness(_round(figure), cue))
            elif _alike(other, figure):
                others.append((_likeness(_round(figure), cue), other.text))
        if same and others and max(others)[0] > max(*same, 1):
            yield f"the source has {max(others)[1]} here, not {figure.text}"


def moved_names(text: str, passage: str) -> Iterator[str]:
    """A name that stands, among the same words, where the source has another."""
    said, cited = _tokens(text), _tokens(passage)
    mine, theirs = ([_NAME if named else token.lower() for token, named in tokens] for tokens in (said, cited))
    for start, its_start, size in SequenceMatcher(None, mine, theirs, autojunk=False).get_matching_blocks():
        here, there = said[start : start + size], cited[its_start : its_start + size]
        if sum(not named for _, named in here) >= _REACH:
            for (token, named), (other, _) in zip(here, there, strict=True):
                if named and not _same_name(token, other):
                    yield f"the source has {other} here, not {token}"


def _round(figure: Figure) -> _Cue:
    """With the terms of its own clause."""
    before = clauses(f"{figure.sentence[: figure.start]} a")[-1]
    after = clauses(f"a {figure.sentence[figure.end :]}")[0]
    return _Cue(figure.text, tuple(terms(" ".join(before))), tuple(terms(" ".join(after))))


def _alike(one: Figure, other: Figure) -> bool:
    return (one.unit, one.is_year) == (other.unit, other.is_year)


def _tokens(text: str) -> list[tuple[str, bool]]:
    """Each word, and whether it is a name. Names in a row are one."""
    named = set(names(text))
    runs = groupby(re.findall(r"\w+", plain(text)), key=named.__contains__)
    return [(token, is_name) for is_name, run in runs for token in ([" ".join(run)] if is_name else run)]


def _same_name(one: str, other: str) -> bool:
    shorter, longer = sorted((one, other), key=len)
    return all(is_in(part, wording(longer)) for part in shorter.split())


def _cues(text: str, pattern: re.Pattern[str]) -> list[_Cue]:
    return [
        _Cue(match[0], tuple(terms(line[: match.start()])), tuple(terms(line[match.end() :])))
        for line in map(" ".join, clauses(text))
        for match in re.finditer(rf"\b(?:{pattern.pattern})\b", line)
    ]


def _unanswered(cues: Sequence[_Cue], others: Sequence[_Cue]) -> list[_Cue]:
    """The cues that have no counterpart which bears on any of the same words."""
    return [cue for cue in cues if not any(not (cue.near and other.near) or cue.near & other.near for other in others)]


def _lost(text: str, passages: Sequence[str], pattern: re.Pattern[str], stand_in: re.Pattern[str]) -> list[_Cue]:
    cues = _unanswered(_cues(" | ".join(passages), pattern), _cues(text, stand_in))
    return [cue for cue in cues if cue.is_restated_in(set(terms(text)))]


def _likeness(cue: _Cue, other: _Cue) -> int:
    neighbours = [(cue.before[-1:], other.before[-1:]), (cue.after[:1], other.after[:1])]
    return len(cue.near & other.near) + sum(1 for mine, theirs in neighbours if mine and mine == theirs)


@cache
def _alternatives() -> list[list[re.Pattern[str]]]:
    return [
        [re.compile("|".join(map(_inflected, side.split()))) for side in line.split("/")]
        for line in _ALTERNATIVES.strip().splitlines()
    ]


def _inflected(word: str) -> str:
    return word if word in FUNCTION_WORDS else rf"{word.removesuffix('e')}(?:e|e?s|{word[-1]}?(?:ed|ing))?"
