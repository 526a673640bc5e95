"""What the curator changed in a draft's wording, and which of those changes the writer should see."""

from collections.abc import Iterable
from difflib import SequenceMatcher

from masthead.domain.articles.sentences import split_sentences
from masthead.domain.values import Value

MOST_REWORDINGS = 30  # kept with an issue
TAUGHT = 4  # of one issue
FEWEST_WORDS = 2  # changed; one is a correction
LONGEST = 500  # characters on each side


class Rewording(Value):
    """A paragraph before and after the curator changed it. One that they added or cut has an empty side."""

    before: str
    after: str


def net_rewordings(rewordings: Iterable[Rewording]) -> tuple[Rewording, ...]:
    """A paragraph that was changed twice counts once, and one that was changed back not at all."""
    origins: dict[str, str] = {}  # by how each now reads
    cut = []
    for change in rewordings:
        origin = origins.pop(change.before, change.before)
        if change.after:
            origins[change.after] = origin
        else:
            cut.append((origin, ""))
    pairs = [*((origin, now) for now, origin in origins.items()), *cut]
    return tuple(Rewording(before=before, after=after) for before, after in pairs if before != after)[:MOST_REWORDINGS]


def lessons(rewordings: Iterable[Rewording]) -> tuple[Rewording, ...]:
    """The largest changes, those with both a before and an after first."""
    telling = (change for change in map(_changed_sentences, rewordings) if _words_changed(change) >= FEWEST_WORDS)
    best = sorted(telling, key=lambda change: (not (change.before and change.after), -_words_changed(change)))
    return tuple(best[:TAUGHT])


def _changed_sentences(change: Rewording) -> Rewording:
    before, after = split_sentences(change.before), split_sentences(change.after)
    return Rewording(
        before=" ".join(sentence for sentence in before if sentence not in after)[:LONGEST],
        after=" ".join(sentence for sentence in after if sentence not in before)[:LONGEST],
    )


def _words_changed(change: Rewording) -> int:
    before, after = change.before.split(), change.after.split()
    kept = sum(block.size for block in SequenceMatcher(None, before, after).get_matching_blocks())
    return max(len(before), len(after)) - kept
