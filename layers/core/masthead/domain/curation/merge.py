"""The three-way merge, by paragraph, of the curator's text with what has changed since they began it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from masthead.domain.curation.paragraphs import (
    ALIKE,
    bare,
    became,
    is_heading,
    joined,
    likeness,
    paragraphs,
    unchanged,
    words,
)


@dataclass(frozen=True)
class Merged:
    text: str
    conflicts: tuple[str, ...] = ()  # the curator's paragraphs that stay although the other side took them out


def merge(base: str, ours: str, theirs: str, guarded: Collection[int] | None = None) -> Merged:
    """`ours` is the curator's. Each of its paragraphs is kept once, unless `theirs` removed it and it is not guarded.

    Guarded are those that differ from `base`. A revision's `base` is only near to what the curator read, so it names
    their places.
    """
    if bare(theirs) in (bare(base), bare(ours)):
        return Merged(ours)
    if bare(ours) == bare(base) and not guarded:
        return Merged(theirs)
    old, mine, new = paragraphs(base), paragraphs(ours), paragraphs(theirs)
    in_mine, stayed = became(old, mine), unchanged(old, new)
    moved = _moved(old, new, stayed)
    added = set(range(len(mine))) - set(in_mine.values())
    typed = added | {m for n, m in in_mine.items() if _is_guarded(old[n], mine[m], m, guarded)}
    removed = {in_mine[n] for n in in_mine if n not in stayed and n not in moved.values()}
    # A revision's small change does not bring back what the curator deleted. Their own change, made elsewhere, does.
    deleted = [] if guarded is None else [old[n] for n in range(len(old)) if n not in in_mine and n not in stayed]

    twins = Counter(mine[m].strip() for m in typed)  # a change that both sides made is made once
    arrivals: dict[int, list[str]] = defaultdict(list)  # by the place in ours that they follow
    travelled: set[int] = set()
    for k, after in _changes(stayed, len(old), len(new), in_mine):
        if after not in removed and after >= 0:
            after = _with_additions(after, mine, added)[-1]
        if k in moved:
            group = _with_additions(in_mine[moved[k]], mine, added) if moved[k] in in_mine else []
            arrivals[after] += [mine[m] for m in group]
            travelled.update(group)
        elif twins[new[k].strip()]:
            twins[new[k].strip()] -= 1
        elif not any(likeness(new[k], gone) >= 2 * ALIKE for gone in deleted):
            arrivals[after].append(new[k])

    gone = travelled | (removed - typed)
    result = list(arrivals[-1])
    for m, paragraph in enumerate(mine):
        result += arrivals[m] if m in gone else [paragraph, *arrivals[m]]
    in_theirs = set(bare(theirs))
    kept = (mine[m].strip() for m in sorted(removed & typed))
    return Merged(joined(result), tuple(paragraph for paragraph in kept if paragraph not in in_theirs))


def starting_point(edited: str, texts: Sequence[str]) -> str:
    """Which of the texts that a file has held, oldest first, this is an edit of.

    It is the newest, unless it shows that an editor kept an older one open.
    """
    best = texts[-1]
    for older in reversed(texts[:-1]):
        if _predates(edited, older, best):
            best = older
    return best


def _predates(edited: str, older: str, newer: str) -> bool:
    has, then, now = _phrases(edited), _phrases(older), _phrases(newer)
    taken_out, put_in = then - now, now - then
    if len(has & taken_out) > max(len(taken_out) / 2, len(has & put_in)):
        return True
    if bare(edited) == bare(older):  # nobody saves an old text unchanged, so they have undone the change on purpose
        return False
    if put_in:
        return len(has & put_in) < len(put_in) / 4 and len(has & taken_out) >= len(taken_out) / 2
    return not taken_out and _headings(edited) == _headings(older) != _headings(newer)


def _is_guarded(before: str, after: str, place: int, guarded: Collection[int] | None) -> bool:
    if guarded is None:
        return before.strip() != after.strip()
    return place in guarded or not set(words(after)) <= set(words(before))


def _moved(old: Sequence[str], new: Sequence[str], stayed: dict[int, int]) -> dict[int, int]:
    """For each new paragraph that is an old one in another place, the old place."""
    waiting: dict[str, list[int]] = defaultdict(list)
    for n in range(len(old)):
        if n not in stayed:
            waiting[old[n].strip()].append(n)
    elsewhere = sorted(set(range(len(new))) - set(stayed.values()))
    return {k: places.pop(0) for k in elsewhere if (places := waiting[new[k].strip()])}


def _changes(stayed: dict[int, int], old: int, new: int, in_mine: dict[int, int]) -> Iterator[tuple[int, int]]:
    """The place in theirs of each paragraph that is new or has moved, and the place in ours that it is to follow:
    that of what it replaces, or else of what comes before it."""
    for (start, first), (end, last) in pairwise([(-1, -1), *sorted(stayed.items()), (old, new)]):
        replaced = [in_mine[n] for n in range(start + 1, end) if n in in_mine]
        before = next((in_mine[n] for n in range(start, -1, -1) if n in in_mine), -1)
        yield from ((k, max(replaced, default=before)) for k in range(first + 1, last))


def _with_additions(place: int, mine: Sequence[str], added: Collection[int]) -> list[int]:
    """What the curator added under a paragraph goes where it goes. A heading or a sign-off of theirs does not."""
    group = [place]
    while group[-1] + 1 in added and not is_heading(mine[group[-1] + 1]):
        group.append(group[-1] + 1)
    return [place] if group[-1] == len(mine) - 1 else group


def _phrases(text: str) -> set[tuple[str, str]]:
    return {pair for paragraph in paragraphs(text) for pair in pairwise(words(paragraph))}


def _headings(text: str) -> list[str]:
    return [paragraph for paragraph in bare(text) if is_heading(paragraph)]
