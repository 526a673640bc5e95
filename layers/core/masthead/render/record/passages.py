"""A cited sentence, as a receipt shows it."""

import re

from masthead.domain.articles.documents import Document

_BETWEEN_CELLS = re.compile(r" \| |; (?=[^;:]{1,80}: )")


def cells(document: Document, number: int) -> list[tuple[str, str]]:
    """A table's row as its labels and values. Any other sentence has none."""
    parts = _BETWEEN_CELLS.split(document.sentence(number))
    if document.kinds[number - 1] != "row" or len(parts) < 2:
        return []
    return [
        (label, value) if colon else ("", label) for label, colon, value in (part.partition(": ") for part in parts)
    ]
