"""`masthead add`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from masthead.cli import options


def register(app: typer.Typer) -> None:
    app.command()(add)


def add(
    what: Annotated[str, typer.Argument(metavar="URL|FILE|-", help="A link, a file, or - for text on standard input.")],
    title: Annotated[str, typer.Option(metavar="T", help="Its headline, in place of its own.")] = "",
    publisher: Annotated[str, typer.Option(metavar="P", help="Who the issue credits.")] = "",
    note: Annotated[str, typer.Option(metavar="TEXT", help="A note for the panel.")] = "",
    sample: options.Sample = False,
    stack: options.Stack = None,
) -> None:
    """Add a link, a document, a saved mail or pasted text as an article, and mark it up."""
    from masthead.adapters.sources.files import entry_from_file, entry_from_stream
    from masthead.cli.terminal import say
    from masthead.cli.workspace import open_workspace
    from masthead.domain.articles.addresses import as_link
    from masthead.steps.ingest.adding import Details, add_entry, add_link
    from masthead.wiring.sources import sources

    workspace = open_workspace(stack, sample)
    context, present, details = workspace.context, workspace.present(None), Details(title, publisher, note)
    if "://" in what or (as_link(what) and not Path(what).exists()):
        article = add_link(context, sources(workspace.settings).web, what, present, details)
    else:
        entry = entry_from_stream(sys.stdin.buffer) if what == "-" else entry_from_file(Path(what))
        article = add_entry(context, entry, present, details)
    say(f"Added and marked up: {article.title} ({article.publisher})\n{article.url}")
