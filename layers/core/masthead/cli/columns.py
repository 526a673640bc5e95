"""A table as plain aligned text, which a pipe or a narrow terminal cannot cut short."""

from collections.abc import Iterable, Sequence

from masthead.cli.terminal import say


def say_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    cells = [[" ".join(str(cell).split()) for cell in row] for row in (headings, *rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
