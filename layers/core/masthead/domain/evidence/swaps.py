"""One name in the place of another, or one of a set of alternatives in the place of another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from masthead.domain.evidence.names import Name, Vocabulary, full_names, names
from masthead.domain.evidence.words import FUNCTION_WORDS, listed, words

_A_NAME = "*"
# Within each of these, one word rules out the others.
_ALTERNATIVES = tuple(
    map(
        listed,
        (
            "red orange yellow green blue purple pink black white grey brown",
            "spring summer autumn winter",
            "morning afternoon evening night",
            "hourly daily weekly monthly quarterly yearly",
            "day week month quarter year decade",
            "days weeks months quarters years decades",
            "first second third fourth fifth",
            "sales marketing engineering finance legal",
            "mother father son daughter brother sister wife husband",
            "man woman boy girl",
            "men women children",
        ),
    )
)


def swapped_names(text: str, passages: Sequence[str]) -> Iterator[str]:
    """A name that stands, among the same words, where the source has another."""
    in_source = {name.key for passage in passages for name in names(passage)}
    in_claim = {name.key for name in names(text)}
    said = words(text)
    # Any opening word has a capital, so it may be a name even if it is an ordinary word too.
    suspects = in_claim | set(said[:1]) - FUNCTION_WORDS
    cited = [placed for passage in passages for placed in _places(words(passage), in_source | in_claim)]
    vocabulary = Vocabulary.of(text)
    for word, place in _places(said, in_source | in_claim):
        if word not in suspects or (word, place) in cited:
            continue
        for other in (other for other, its_place in cited if its_place == place and other in in_source):
            gone = not vocabulary.has_name(Name(other, opens=False, sure=True))
            if gone or (word in in_source and not _in_a_list(place)):
                yield f"the source says this of {other.title()}, not of {word.title()}"


def mixed_names(text: str, passages: Sequence[str], wordings: Sequence[str]) -> Iterator[str]:
    """A full name put together from real parts: Mia Chen, where the source has Mia Ortiz and Li Chen."""
    cited = [name for passage in passages for name in full_names(passage)]
    for name in full_names(text):
        for first, second in pairwise(name):
            if any(f" {first} {second} " in wording for wording in wordings):
                continue
            for other in cited:
                if first in other[:-1] and second not in other and other[other.index(first) + 1] not in words(text):
                    yield f"the source has {' '.join(other).title()}, not {' '.join(name).title()}"


def swapped_alternatives(text: str, passages: Sequence[str]) -> Iterator[str]:
    said, cited = words(text), [word for passage in passages for word in words(passage)]
    for group in _ALTERNATIVES:
        for word in sorted(group.intersection(said).difference(cited)):
            for other in sorted(group.intersection(cited).difference(said)):
                if _beside(word, said) & _beside(other, cited):
                    yield f'the sentence has "{word}" where the source has "{other}"'


def _beside(word: str, among: Sequence[str]) -> set[str]:
    near = (each for n, found in enumerate(among) if found == word for each in among[max(0, n - 2) : n + 3])
    return set(near) - FUNCTION_WORDS


def _places(among: Sequence[str], known_names: set[str]) -> Iterator[tuple[str, str]]:
    """Each word, with the two before and the two after it, in which all names look alike."""
    masked = [_A_NAME if word in known_names else word for word in among]
    for n, word in enumerate(among):
        if len(place := (*masked[max(0, n - 2) : n], "_", *masked[n + 1 : n + 3])) > 2:
            yield word, " ".join(place)


def _in_a_list(place: str) -> bool:
    """Names in a list may change places."""
    closed_up = place.replace(" and ", " ").replace(" or ", " ")
    return f"{_A_NAME} _" in closed_up or f"_ {_A_NAME}" in closed_up
