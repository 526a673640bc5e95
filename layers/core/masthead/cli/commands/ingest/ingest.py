"""`masthead ingest`: the day's work alone."""

from typing import Annotated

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
    catch_up: Annotated[
        bool, typer.Option("--catch-up", help="Bring in what came out since your last issue and was missed.")
    ] = False,
    stack: options.Stack = None,
) -> None:
    """Read the feeds and classify what is new."""
    from dataclasses import replace

    from masthead.cli import running
    from masthead.cli.terminal import notice, progress_bars, say
    from masthead.cli.workspace import open_workspace
    from masthead.steps.ingest.ingest import ReadOptions, Report
    from masthead.steps.ingest.morning import morning
    from masthead.wiring.sources import sources

    def tell_of(report: Report) -> None:
        for line in report.notices:
            notice(line)
        say(report.summary)

    workspace = open_workspace(stack, sample)
    members = workspace.week_panel(panel)
    models, present = workspace.models(members, model), workspace.present(as_of)
    reading = ReadOptions(workspace.feeds(feeds), pages=not (no_pages or sample), catch_up=catch_up)
    with running.one_at_a_time(workspace), progress_bars() as show:
        context = replace(workspace.context, progress=show)
        say(morning(context, sources(workspace.settings), members, models, present, reading, tell_of).classified)
