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
    from masthead.domain.why import Explanation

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
    from masthead.cli.workplace import workplace
    from masthead.steps import why as step

    place = workplace(stack, sample)
    article = place.room.articles.find(url)
    if article is None and not (stack or sample) and (place.settings.home / "sample").is_dir():
        place = workplace(sample=True)
        if article := place.room.articles.find(url):
            notice("This article is from the sample.")
    if article is None:
        raise MastheadError(
            f"No stored article has the address {url.strip()}. Check it, or run `masthead ingest` if it is new."
        )
    _show(step.why(place.room, article, lambda: wiring.panel(place.settings)))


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
