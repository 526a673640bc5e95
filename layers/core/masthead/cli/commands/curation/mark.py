"""`masthead mark`."""

from typing import Annotated

import typer

from masthead.cli import options


def register(app: typer.Typer) -> None:
    app.command()(mark)


def mark(
    words: Annotated[
        list[str], typer.Argument(metavar="URL... [up|down|clear]", help="clear also removes notes and pairs.")
    ],
    note: Annotated[str, typer.Option(metavar="TEXT", help="A note for the panel; it replaces your last.")] = "",
    sample: options.Sample = False,
    stack: options.Stack = None,
) -> None:
    """Mark articles up or down, clear their marks, or leave a note with no vote."""
    from masthead.cli.terminal import say
    from masthead.cli.workspace import open_workspace
    from masthead.steps.curation.marks import Vote, mark_articles

    votes: dict[str, Vote] = {"up": "up", "down": "down", "clear": "clear"}
    vote = votes.get(words[-1].lower())
    urls = words[:-1] if vote else words
    if not urls or (not vote and (not note or urls[-1].isalpha())):
        raise typer.BadParameter("Give one address or more, then up, down or clear, or a --note.")
    done = "Noted" if vote is None else "Cleared" if vote == "clear" else f"Marked {vote}"
    for article in mark_articles(open_workspace(stack, sample).context, urls, vote, note):
        say(f"{done}: {article.title}")
