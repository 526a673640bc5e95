"""Sources that are too long for a prompt, cut down to the passages that matter. Sentences keep their numbers."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable

from masthead.domain.articles.documents import Block, Citation, Document, Evidence

OPENING = 3  # sentences that are kept to say what a source is about
_NUMBERING = 10  # bytes that a sentence's number, and a gap beside it, add to a prompt


def abridged(evidence: Evidence, size: int, cited: Iterable[Citation], subject: str) -> dict[str, Document]:
    """The sources in `size` bytes. Each has an equal share, and one that needs less leaves the rest to the others."""
    citations, terms = list(cited), _terms(subject)
    fitted = {}
    shortest_first = sorted(evidence, key=lambda source: size_of(evidence[source].sentences))
    for done, source in enumerate(shortest_first):
        numbers = {citation.sentence for citation in citations if citation.article == source}
        fitted[source] = _within(evidence[source], size // (len(evidence) - done), numbers, terms)
        size -= size_of(fitted[source].sentences)
    return {source: fitted[source] for source in evidence}


def size_of(sentences: Iterable[str]) -> int:
    return sum(len(sentence.encode()) + _NUMBERING for sentence in sentences if sentence)


def _within(document: Document, size: int, cited: Collection[int], terms: set[str]) -> Document:
    """Cited sentences come first, then their neighbours and the opening, then those nearest to the subject."""
    if size_of(document.sentences) <= size:
        return document
    shared = [_terms(sentence) & terms for sentence in document.sentences]
    spread = Counter(term for found in shared for term in found)

    def worth(number: int) -> tuple[bool, bool, float]:
        near = number <= OPENING or number - 1 in cited or number + 1 in cited
        return number in cited, near, sum(math.log(len(shared) / spread[term]) for term in sorted(shared[number - 1]))

    kept = set()
    for number in sorted(range(1, len(shared) + 1), key=worth, reverse=True):
        if (needed := size_of([document.sentence(number)])) <= size:
            kept.add(number)
            size -= needed
    return _blanked(document, kept)


def _blanked(document: Document, kept: Collection[int]) -> Document:
    blocks, before = [], 0
    for block in document.blocks:
        sentences = tuple(text if before + n in kept else "" for n, text in enumerate(block.sentences, 1))
        blocks.append(Block.model_validate(block.model_dump() | {"sentences": sentences}))
        before += len(sentences)
    return Document.model_validate(document.model_dump() | {"blocks": blocks})


def _terms(text: str) -> set[str]:
    return set(re.findall(r"\w{4,}", text.casefold()))
