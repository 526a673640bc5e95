"""`masthead ingest`: the day's work alone."""

import typer

from masthead.cli import options


def register(app: typer.Typer) -> None:
    app.command()(ingest)


def ingest(
    feeds: options.Feeds = None,
    sample: options.Sample = False,
    as_of: options.AsOf = None,
    model: options.Model = None,
    panel: options.Panel = None,
    no_pages: options.NoPages = False,
    stack: options.Stack = None,
) -> None:
    """Read the feeds and classify what is new."""
    from masthead.cli import day, running
    from masthead.cli.terminal import say
    from masthead.cli.workspace import open_workspace

    workspace = open_workspace(stack, sample)
    members = workspace.week_panel(panel)
    models, present, feeds = workspace.models(members, model), workspace.present(as_of), workspace.feeds(feeds)
    with running.one_at_a_time(workspace):
        say(day.read_feeds(workspace, feeds, present, pages=not (no_pages or sample)))
        say(day.classify_pending(workspace, members, models, present))
