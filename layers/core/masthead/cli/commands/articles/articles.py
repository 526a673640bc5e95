"""`masthead articles`: what has been ingested."""

import typer

from masthead.cli import options


def register(app: typer.Typer) -> None:
    app.command()(articles)


def articles(as_json: options.Json = False, sample: options.Sample = False, stack: options.Stack = None) -> None:
    """List the stored articles, oldest first, backlog left out."""
    from masthead.cli.terminal import notice, say, say_json
    from masthead.cli.workspace import open_workspace
    from masthead.domain.curation.marks import Mark

    context = open_workspace(stack, sample).context
    marks = context.marks.all()
    rows = [
        {
            "url": article.url,
            "title": article.title,
            "publisher": article.publisher,
            "published": article.published.isoformat() if article.published else None,
            "text": context.documents.get(article.document).text if as_json and article.document else "",
            "relevance": article.classification.relevance if article.classification else None,
            "mark": marks.get(article.id, Mark()).vote,
        }
        for article in context.articles.seen()
        if not article.backlog
    ]
    if as_json:
        say_json(rows)
        return
    for row in rows:
        say(f"{row['relevance'] or '-':>2}  {row['mark'] or '':<4}  {row['title']}  {row['url']}")
    if not rows:
        notice("There are no articles yet. Get some with `masthead ingest`.")
