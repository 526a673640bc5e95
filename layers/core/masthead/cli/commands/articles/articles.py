"""`masthead articles`: what has been ingested."""

from typing import Annotated

import typer

from masthead.cli import options


def register(app: typer.Typer) -> None:
    app.command()(articles)


def articles(
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Only those first seen on or after it.")] = None,
    unmarked: Annotated[bool, typer.Option("--unmarked", help="Only those with no mark or note.")] = False,
    backlog: Annotated[bool, typer.Option("--backlog", help="Also those that were old when first seen.")] = False,
    as_json: options.Json = False,
    sample: options.Sample = False,
    stack: options.Stack = None,
) -> None:
    """List the stored articles, oldest first."""
    import datetime as dt

    from masthead.cli.terminal import notice, say, say_json
    from masthead.cli.workspace import open_workspace, parse_date
    from masthead.steps.articles.listing import list_articles

    workspace = open_workspace(stack, sample)
    context = workspace.context
    start = dt.datetime.combine(parse_date(since), dt.time.min, workspace.settings.timezone) if since else None
    rows = [
        {
            "url": article.url,
            "title": article.title,
            "publisher": article.publisher,
            "published": article.published.isoformat() if article.published else None,
            "text": context.documents.get(article.document).text if as_json and article.document else "",
            "relevance": article.classification.relevance if article.classification else None,
            "mark": mark.vote,
            "note": mark.note,
            "backlog": article.backlog,
        }
        for article, mark in list_articles(context, since=start, unmarked=unmarked, backlog=backlog)
    ]
    if as_json:
        say_json(rows)
        return
    for row in rows:
        say(f"{row['relevance'] or '-':>2}  {row['mark'] or '':<4}  {row['title']}  {row['url']}")
    if not rows:
        notice("No article fits." if since or unmarked else "There are no articles yet. Get some: masthead ingest")
