"""What changed between two revisions' texts, and where one text says the same thing twice."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from masthead.domain.curation.paragraphs import bare, became, likeness, prose, unchanged

NEARLY_THE_SAME = 0.75  # the share of their words that two paragraphs have in common


class Words(NamedTuple):
    kept: str = ""
    cut: str = ""
    added: str = ""


class Change(NamedTuple):
    """Of one paragraph."""

    words: list[Words]
    moved: bool = False  # and no more


def changes(before: str, after: str) -> list[Change]:
    """In the order of the later text, with a paragraph that was cut where it stood."""
    old, new = bare(before), bare(after)
    still, later = unchanged(old, new), became(old, new)
    placed: list[tuple[float, Change]] = []
    place = -1
    for at, text in enumerate(old):
        if at not in later:
            placed.append((place + 0.5, Change([Words(cut=prose(text))])))
            continue
        place, now = later[at], new[later[at]]
        if at not in still:
            placed.append((place, Change(list(_words(prose(text), prose(now))), moved=text == now)))
    placed += [(at, Change([Words(added=prose(text))])) for at, text in enumerate(new) if at not in later.values()]
    return [change for _, change in sorted(placed, key=lambda entry: entry[0])]


def doubled(text: str) -> list[str]:
    """Each paragraph that is nearly the same as the next, as when a merge has kept both sides of a conflict."""
    wordings = map(prose, bare(text))
    return [one for one, other in pairwise(wordings) if likeness(one, other) >= NEARLY_THE_SAME]


def _words(before: str, after: str) -> Iterator[Words]:
    old, new = before.split(), after.split()
    for how, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        was, now = " ".join(old[start:end]), " ".join(new[new_start:new_end])
        yield Words(kept=now) if how == "equal" else Words(cut=was, added=now)
