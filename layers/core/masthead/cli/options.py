"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

AsOf = Annotated[str | None, typer.Option(metavar="DATE", help="Make the end of this day (YYYY-MM-DD) the present.")]
Feeds = Annotated[
    str | None,
    typer.Option(metavar="F", help="An OPML file, a list of addresses or one feed, in place of the stored list."),
]
Fresh = Annotated[bool, typer.Option("--fresh", help="Start over, in place of resuming.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Model = Annotated[
    str | None,
    typer.Option(metavar="M", help="claude, thorough, thrifty, extractive, openai[:NAME] or a Claude model."),
]
NoPages = Annotated[bool, typer.Option("--no-pages", help="Use the feeds' own text, and download no pages.")]
Out = Annotated[Path | None, typer.Option(metavar="DIR", help="Where to write the files.")]
Panel = Annotated[str | None, typer.Option(metavar="NAME|DIR", help="A shipped panel's name, or a panel's folder.")]
Run = Annotated[str | None, typer.Option(metavar="ID", help="A run or revision, in place of the current one.")]
Sample = Annotated[bool, typer.Option("--sample", help="Use the bundled sample, whose data is kept apart.")]
Stack = Annotated[str | None, typer.Option(metavar="NAME", help="Use a deployed stack in place of MASTHEAD_HOME.")]
