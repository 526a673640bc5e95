"""`masthead run`: the day's work, then the week's."""

from typing import Annotated

import typer

from masthead.cli import options


def register(app: typer.Typer) -> None:
    app.command()(run)


def run(
    feeds: options.Feeds = None,
    sample: options.Sample = False,
    as_of: options.AsOf = None,
    model: options.Model = None,
    panel: options.Panel = None,
    no_pages: options.NoPages = False,
    fresh: options.Fresh = False,
    estimate: Annotated[bool, typer.Option("--estimate", help="Price the run, and call no model.")] = False,
    out: options.Out = None,
    stack: options.Stack = None,
) -> None:
    """Ingest, classify, and make the week's issue. Run again, it resumes."""
    from dataclasses import replace

    from masthead import wiring
    from masthead.cli import running
    from masthead.cli.terminal import notice, progress_bars, say
    from masthead.cli.workspace import open_workspace
    from masthead.steps.ingest.ingest import ReadOptions
    from masthead.steps.runs.start import Week, price_week, start_week
    from masthead.wiring.issue_files import make_folder
    from masthead.wiring.sources import sources

    workspace = open_workspace(stack, sample)
    members = workspace.week_panel(panel)
    templates = wiring.templates(workspace.settings, panel)
    models, present = workspace.models(members, model), workspace.present(as_of)
    reading = ReadOptions(workspace.feeds(feeds), pages=not (no_pages or sample))
    week = Week(members, models, present, templates, fresh=fresh, dated=as_of is not None, options=reading)
    make_folder(None if estimate else out)

    with running.one_at_a_time(workspace):
        with progress_bars() as show:
            context = replace(workspace.context, progress=show)
            if estimate:
                say(str(price_week(context, sources(workspace.settings), week, notice)))
                return
            state = start_week(context, sources(workspace.settings), week, notice)
        record = running.finish(workspace, state.id)
        running.summarise(record, running.write_files(workspace, record.run.id, out))
