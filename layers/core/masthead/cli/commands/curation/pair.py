"""`masthead pair`."""

from typing import Annotated

import typer

from masthead.cli import options

Address = Annotated[str, typer.Argument(metavar="URL", help="An article's address.")]


def register(app: typer.Typer) -> None:
    app.command()(pair)


def pair(
    first: Address,
    second: Address,
    note: Annotated[str, typer.Option(metavar="TEXT", help="The point that the two make together.")] = "",
    sample: options.Sample = False,
    stack: options.Stack = None,
) -> None:
    """Mark two articles up, to run as one piece."""
    from masthead.cli.terminal import say
    from masthead.cli.workspace import open_workspace
    from masthead.steps.curation.marks import pair_articles

    one, other = pair_articles(open_workspace(stack, sample).context, first, second, note)
    say(f"Paired: {one.title}\n  with: {other.title}")
