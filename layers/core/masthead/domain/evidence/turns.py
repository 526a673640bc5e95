"""Small changes that turn a source's meaning: a "not" or a "may" lost, "fell" for "rose", one name for another.

These are guesses from the words alone, so each is only ever a suspicion.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache

from masthead.domain.evidence.figures import stated
from masthead.domain.evidence.names import names
from masthead.domain.evidence.words import FUNCTION_WORDS, clauses, plain, stem, terms, words

_REACH = 3  # terms either side of a word that it bears on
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
    for cue in _unanswered(_cues(text, _DENIAL), _cues(cited, _SOFT_DENIAL)):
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


def swaps(text: str, passage: str) -> Iterator[str]:
    """A name or a figure that stands, among the same words, where the source has another."""
    said, cited = _tokens(text), _tokens(passage)
    mine, theirs = ([kind or token.lower() for token, kind in tokens] for tokens in (said, cited))
    for start, its_start, size in SequenceMatcher(None, mine, theirs, autojunk=False).get_matching_blocks():
        here, there = said[start : start + size], cited[its_start : its_start + size]
        if sum(not kind for _, kind in here) >= _REACH:
            for (token, kind), (other, _) in zip(here, there, strict=True):
                if kind and not _same(token, other):
                    yield f"the source has {other} here, not {token}"


def _tokens(text: str) -> list[tuple[str, str]]:
    """Each word or figure, and "<name>" or "<figure>" if it is one."""
    text, position = plain(text), 0
    tokens: list[tuple[str, str]] = []
    named = set(names(text))

    def add_words(part: str) -> None:
        tokens.extend((word, "<name>" if word in named else "") for word in re.findall(r"\w+", part))

    for figure, *_ in stated(text):
        add_words(text[position : figure.start])
        tokens.append((figure.text, "<figure>"))
        position = figure.end
    add_words(text[position:])
    return tokens


def _same(token: str, other: str) -> bool:
    return token[:4].lower() == other[:4].lower() if not stated(token) else True


def _cues(text: str, pattern: re.Pattern[str]) -> list[_Cue]:
    return [
        _Cue(match[0], tuple(terms(line[: match.start()])), tuple(terms(line[match.end() :])))
        for line in map(" ".join, clauses(text))
        for match in re.finditer(rf"\b(?:{pattern.pattern})\b", line)
    ]


def _unanswered(cues: Sequence[_Cue], others: Sequence[_Cue]) -> list[_Cue]:
    """The cues that have no counterpart which bears on any of the same words."""
    return [
        cue
        for cue in cues
        if not any(not (cue.near and other.near) or cue.near & {*other.before, *other.after} for other in others)
    ]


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
