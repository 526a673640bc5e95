"""`masthead mark`: curation without Slack."""

from enum import StrEnum
from typing import Annotated

import typer

from masthead.cli import options


class Vote(StrEnum):
    up = "up"
    down = "down"
    clear = "clear"


def register(app: typer.Typer) -> None:
    app.command()(mark)


def mark(
    url: Annotated[str, typer.Argument(help="The article's address.")],
    vote: Annotated[Vote, typer.Argument(case_sensitive=False, help="clear also removes earlier notes.")],
    note: Annotated[str, typer.Option(metavar="TEXT", help="A note for the panel; it replaces your last.")] = "",
    sample: options.Sample = False,
    stack: options.Stack = None,
) -> None:
    """Mark an article up or down, or clear its mark."""
    from masthead.cli.terminal import say
    from masthead.cli.workspace import open_workspace
    from masthead.steps.curation.marks import mark_article

    article = mark_article(open_workspace(stack, sample).context, url, vote.value, note)
    say(f"{'Cleared' if vote is Vote.clear else f'Marked {vote}'}: {article.title}")
