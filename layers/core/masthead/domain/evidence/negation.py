"""A "not" that was dropped or added."""

import re
from collections.abc import Iterator, Sequence

from masthead.domain.evidence.cues import Cue, added, dropped, read
from masthead.domain.evidence.words import plain, stem, words

_DENIES = (
    r"(?<!whether or )not|no(?! (?:doubt|matter|more than|less than|fewer than)\b)|never|nobody|none|nothing"
    r"|nowhere|neither|without|hardly|barely|unable|except|exclud(?:es?|ed|ing)|lack(?:s|ed|ing)?"
    r"|(?:fail|refus|declin|neglect|forget)(?:e?s|e|ed|ing)? to|den(?:y|ies|ied)"
)
# These can stand for a "not" in a paraphrase, but a sentence may gain or lose one and mean the same.
_MAY_DENY = (
    r"zero|0|free|instead|rather than|unless|only|few|little|rarely|seldom|yet to|hard|difficult|impossible"
    r"|(?:avoid|stop|skip|prevent|remov|eliminat|drop|miss|fail|reject|ignor|refus|declin|struggl)\w*"
    r"|un(?!der|i[oqtfv]|til)\w{4,}|\w{3,}less"
)
_NEGATION = re.compile(rf"\b(?:{_DENIES})\b")
_ANY_NEGATION = re.compile(rf"\b(?:{_DENIES}|{_MAY_DENY})\b")
_NOT_ONLY = re.compile(r"(?:n't|\bnot) (?:only|just|merely)\b", re.IGNORECASE)
_PREFIX = re.compile(r"(?:un|in|im|ir|il|dis|mis|non)(?=\w{4})")


def negation_changes(text: str, passages: Sequence[str]) -> Iterator[str]:
    # "Not only cheap" says that it is cheap; but where both sides keep the "only", its "not" matters.
    if not {"only", "just", "merely"}.intersection(words(text), words(" ".join(passages))):
        text, *passages = (_NOT_ONLY.sub("", plain(line)) for line in (text, *passages))
    claim, sources = read(text, _NEGATION), [read(passage, _NEGATION) for passage in passages]
    said, cited = set(words(text)), {word for passage in passages for word in words(passage)}
    # A stand-in counts only where the other side lacks it: otherwise it is just a word that both have.
    in_claim = [cue for cue in read(text, _ANY_NEGATION).cues if _stands_in(cue.word, cited)]
    in_sources = [c for passage in passages for c in read(passage, _ANY_NEGATION).cues if _stands_in(c.word, said)]
    if {"0", "zero"} & (cited - said):  # a count of nothing denies, wherever it stands: "Paying customers: 0"
        in_sources.append(Cue("0", (), claim.terms))
    for cue in dropped(claim, sources):
        if (claim.restates(cue) or claim.repeats(cue)) and not any(cue.near & other.clause for other in in_claim):
            yield f'the source has "{cue.word}" here, and the sentence does not'
    for cue in added(claim, sources):
        inserted = any(source.repeats(cue) for source in sources) and len(cue.place) > 2
        if inserted or not any(cue.near & (other.clause | {stem(other.word)}) for other in in_sources):
            yield f'the sentence has "{cue.word}" here, and the source does not'
    yield from _prefix_changes(said - cited, cited - said)


def _stands_in(word: str, other_side: set[str]) -> bool:
    return not _NEGATION.fullmatch(word) and word not in other_side


def _prefix_changes(said: set[str], cited: set[str]) -> Iterator[str]:
    """A word such as "unlikely" for "likely", or the other way round."""
    if any(_NEGATION.fullmatch(word) for word in said | cited):  # "not likely" is "unlikely"
        return
    for word in sorted(said):
        for other in sorted(cited):
            short, long = sorted((word, other), key=len)
            if (prefix := _PREFIX.match(long)) and long[prefix.end() :] == short:
                yield f'the sentence has "{word}" where the source has "{other}"'
