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
    from masthead import wiring
    from masthead.cli import day, running
    from masthead.cli.terminal import notice, say
    from masthead.cli.workspace import open_workspace
    from masthead.domain.errors import MastheadError
    from masthead.steps.llm.estimate import estimate_rest, estimate_week
    from masthead.steps.runs.freeze import freeze_week, run_to_resume, what_changed
    from masthead.wiring.issue_files import make_folder

    workspace = open_workspace(stack, sample)
    members = workspace.week_panel(panel)
    templates = wiring.templates(workspace.settings, panel)
    models, present, feeds = workspace.models(members, model), workspace.present(as_of), workspace.feeds(feeds)
    make_folder(None if estimate else out)

    with running.one_at_a_time(workspace):
        state = None if fresh else run_to_resume(workspace.context, members, present.date(), dated=as_of is not None)
        if state and (change := what_changed(workspace.context, state, members, models)):
            if not estimate:
                raise MastheadError(change)
            notice(f"{change} This is the price of starting over.")
            state = None
        if state is None:
            notice(day.read_feeds(workspace, feeds, present, pages=not (no_pages or sample)))
        if estimate:
            context = workspace.context
            say(estimate_rest(context, state.id) if state else estimate_week(context, members, models, present))
            return
        if state is None:
            notice(day.classify_pending(workspace, members, models, present))
            state = freeze_week(workspace.context, members, models, present, templates)
        elif state.status == "finished":
            notice(f"The run {state.id} is already finished. Add --fresh to start over.")
        else:
            notice(f"Resuming the run {state.id}.")
        record = running.finish(workspace, state.id)
        running.summarise(record, running.write_files(workspace, record.run.id, out))
