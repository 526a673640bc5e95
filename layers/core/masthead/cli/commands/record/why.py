"""`masthead why`."""

import shutil
import sys
import textwrap
from typing import TYPE_CHECKING, Annotated

import typer

from masthead.cli import options
from masthead.cli.terminal import notice, say
from masthead.domain.errors import MastheadError

if TYPE_CHECKING:
    from masthead.domain.record.why import Explanation

WIDEST = 100  # columns


def register(app: typer.Typer) -> None:
    app.command()(why)


def why(
    url: Annotated[str, typer.Argument(metavar="URL", help="The article's address.")],
    sample: options.Sample = False,
    stack: options.Stack = None,
) -> None:
    """Say where an article left the funnel, or why it stayed."""
    from masthead import wiring
    from masthead.cli.workspace import open_workspace
    from masthead.steps.record import why as step

    workspace = open_workspace(stack, sample)
    article = workspace.context.articles.find(url)
    if article is None and not (stack or sample) and (workspace.settings.home / "sample").is_dir():
        workspace = open_workspace(sample=True)
        if article := workspace.context.articles.find(url):
            notice("This article is from the sample.")
    if article is None:
        raise MastheadError(
            f"No stored article has the address {url.strip()}. Check it, or run `masthead ingest` if it is new."
        )
    _show(step.why(workspace.context, article, lambda: wiring.panel(workspace.settings)))


def _show(explanation: "Explanation") -> None:
    article = explanation.article
    say(_wrapped(f"{article.title} ({article.publisher})"))
    say(article.url)
    say()
    say(_wrapped(explanation.answer))
    for topic in explanation.topics:
        say()
        say(topic.heading)
        for line in topic.lines:
            say(_wrapped(line, first="  ", rest="    "))


def _wrapped(text: str, first: str = "", rest: str = "") -> str:
    """At a terminal, to its width. In a pipe a line stays whole, for grep."""
    line = " ".join(text.split())
    if not sys.stdout.isatty():
        return first + line
    width = min(WIDEST, shutil.get_terminal_size().columns)
    return textwrap.fill(
        line, width, initial_indent=first, subsequent_indent=rest, break_long_words=False, break_on_hyphens=False
    )
