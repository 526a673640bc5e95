"""Text from feeds, people and models enters a prompt only as data that cannot close its fence."""

from masthead.domain.articles.documents import Document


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
        lines.append(("" if block.kind == "prose" else f"({block.kind}) ") + " ".join(sentences))
        number += len(sentences)
    return "\n".join(lines)
