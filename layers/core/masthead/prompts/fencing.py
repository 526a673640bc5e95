"""Text from feeds, people and models enters a prompt only as data that cannot close its fence."""

from itertools import groupby

from masthead.domain.articles.documents import Block, Document

GAP = "…"  # stands for the sentences that `fitting` has blanked


def data(text: object) -> str:
    """Defuse anything that could pass for one of the prompt's own tags."""
    return str(text).replace("<", "‹")


def line(text: object) -> str:
    """The same on one line, so that it cannot pass for the next entry of a list."""
    return " ".join(data(text).split())


def numbered(document: Document) -> str:
    """One line a block, each sentence behind its number."""
    lines, number = [], 0
    for block in document.blocks:
        sentences = [f"[{number + n}] {line(sentence)}" for n, sentence in enumerate(block.sentences, 1)]
        shown = [text if sentence else GAP for text, sentence in zip(sentences, block.sentences, strict=True)]
        label = f"({_kind(block)}) " if block.kind != "prose" and any(block.sentences) else ""
        lines.append(label + " ".join(text for text, _ in groupby(shown)))
        number += len(sentences)
    return "\n".join(text for text, _ in groupby(lines))


def _kind(block: Block) -> str:
    if block.kind != "quote":
        return block.kind
    return f"quotation from {line(block.speaker)}" if block.speaker else "quotation, not the author's own words"
