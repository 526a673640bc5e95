"""A paragraph that was edited in two places: edits to different sentences are combined, and the rest are conflicts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from masthead.domain.curation.edits import Conflict
from masthead.domain.curation.paragraphs import ALIKE, bare, became, joined, likeness, paragraphs

_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?”)])(?=\s)")


class _Edit(NamedTuple):
    start: int
    end: int
    sentences: tuple[str, ...]


def caught_up(base: str, ours: str, theirs: str) -> tuple[str, str]:
    """`base` and `ours`, as if ours had begun from their version of each paragraph whose edits combine."""
    old, mine, new = paragraphs(base), paragraphs(ours), paragraphs(theirs)
    in_mine, in_theirs = became(old, mine), became(old, new)
    for n in in_mine.keys() & in_theirs.keys():
        was, our, their = old[n].strip(), mine[in_mine[n]].strip(), new[in_theirs[n]].strip()
        if len({was, our, their}) == 3 and (both := _combined(was, our, their)):
            old[n], mine[in_mine[n]] = old[n].replace(was, their), mine[in_mine[n]].replace(our, both)
    return joined(old), joined(mine)


def conflicts_of(kept: Iterable[str], ours: str, theirs: str) -> Iterator[Conflict]:
    """Each paragraph of ours that a merge `kept`, with their version of it, if they have one."""
    rivals = [paragraph for paragraph in bare(theirs) if paragraph not in bare(ours)]
    for paragraph in kept:
        rival = max(rivals, key=lambda other: likeness(paragraph, other), default="")
        if likeness(paragraph, rival) >= ALIKE:
            yield Conflict(ours=paragraph, theirs=rival)


def unsettled(conflicts: Iterable[Conflict], text: str) -> tuple[Conflict, ...]:
    """Deleting or rewording either version settles a conflict."""
    standing = set(bare(text))
    return tuple(conflict for conflict in conflicts if {conflict.ours, conflict.theirs} <= standing)


def _combined(was: str, ours: str, theirs: str) -> str | None:
    sentences = _sentences(was)
    edits = sorted({*_edits(sentences, _sentences(ours)), *_edits(sentences, _sentences(theirs))})
    if any(later.start < earlier.end or later.start == earlier.start for earlier, later in pairwise(edits)):
        return None
    for edit in reversed(edits):
        sentences[edit.start : edit.end] = edit.sentences
    return "".join(sentences).strip()


def _sentences(paragraph: str) -> list[str]:
    """Each with the space before it. Markup is left as it is, so that they can be joined again."""
    return _BETWEEN_SENTENCES.split(f" {paragraph}")


def _edits(old: Sequence[str], new: Sequence[str]) -> Iterator[_Edit]:
    for how, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if how == "replace" and end - start == new_end - new_start:
            yield from (_Edit(at, at + 1, (text,)) for at, text in enumerate(new[new_start:new_end], start))
        elif how != "equal":
            yield _Edit(start, end, tuple(new[new_start:new_end]))
