"""`masthead search`."""

from typing import Annotated

import typer

from masthead.cli import options


def register(app: typer.Typer) -> None:
    app.command()(search)


def search(
    words: Annotated[list[str], typer.Argument(metavar="WORDS", help="In any order and any form.")],
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most articles to list.")] = 20,
    as_json: options.Json = False,
    sample: options.Sample = False,
    stack: options.Stack = None,
) -> None:
    """Find the articles that have all the words, best first."""
    from masthead.cli.terminal import notice, say, say_json
    from masthead.cli.workspace import open_workspace
    from masthead.steps.articles.search import search_articles

    results = search_articles(open_workspace(stack, sample).context, " ".join(words), limit)
    if as_json:
        say_json(
            [
                {"url": f.article.url, "title": f.article.title, "publisher": f.article.publisher, "passage": f.passage}
                for f in results
            ]
        )
    elif not results:
        notice("No article has all those words. Try fewer.")
    else:
        for found in results:
            say(f"{found.article.title} ({found.article.publisher})  {found.article.url}")
