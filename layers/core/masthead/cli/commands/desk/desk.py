"""`masthead desk`."""

from typing import TYPE_CHECKING, Annotated

import typer

from masthead.cli import options
from masthead.cli.terminal import notice, say
from masthead.domain.errors import MastheadError

if TYPE_CHECKING:
    from masthead.desk.desk import Desk


def register(app: typer.Typer) -> None:
    app.command()(desk)


def desk(
    port: Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help="In place of 8642.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    sample: options.Sample = False,
    as_of: options.AsOf = None,
    model: options.Model = None,
    panel: options.Panel = None,
    no_pages: options.NoPages = False,
    stack: Annotated[str | None, typer.Option(metavar="NAME", help="Get a sign-in link to a stack's desk.")] = None,
    sign_out: Annotated[bool, typer.Option("--sign-out", help="End every sign-in, and revoke every link.")] = False,
) -> None:
    """Open the desk: read, mark, run, edit and approve in a browser."""
    import datetime as dt

    from masthead.cli.workspace import open_workspace
    from masthead.desk.desk import Desk
    from masthead.local import desk as laptop
    from masthead.steps.desk import sign_in
    from masthead.steps.ingest.ingest import ReadOptions

    workspace = open_workspace(stack, sample)
    context = workspace.context
    if sign_out:
        sign_in.sign_out_everywhere(context)
        say("Every browser is signed out, and no earlier link works.")
        return
    if stack:
        if not workspace.settings.desk_url:
            raise MastheadError(f"The stack {stack} has no desk. Deploy it with the parameter Desk=on.")
        _show(sign_in.link(context, workspace.settings.desk_url), no_browser)
        return

    settings = workspace.settings.using(panel, model or ("extractive" if sample else None))
    listener = laptop.listen(port)
    opened = Desk(
        settings,
        context,
        laptop.address_of(listener),
        laptop.Laptop(settings, started=context.now()),
        as_of=workspace.present(as_of) if as_of or sample else None,
        reading=ReadOptions(pages=not (no_pages or sample)),
        sample=sample,
    )
    workspace.models(workspace.week_panel(panel), settings.model)  # a fault in either is told here, and once
    if sample:
        _fill(opened)
    _show(sign_in.link(context, opened.address, life=dt.timedelta(days=1)), no_browser)
    notice("The desk is open until you press Ctrl-C.")
    laptop.server(opened, listener).serve_forever()


def _fill(sample: "Desk") -> None:
    from masthead import project
    from masthead.desk import tasks
    from masthead.domain.desk.jobs import Task
    from masthead.local.running import one_at_a_time
    from masthead.steps.curation.issues import newest_issue
    from masthead.steps.ingest.subscriptions import import_feeds
    from masthead.wiring.sources import sources

    import_feeds(sample.context, sources(sample.settings).web, str(project.SAMPLE / "feeds.opml"))
    if sample.models.provisional and not newest_issue(sample.context):
        notice("Making the sample's issue, which takes a few seconds.")
        with one_at_a_time(sample.settings):
            tasks.work(sample, Task(kind="week", fresh=True))


def _show(link: str, no_browser: bool) -> None:
    import sys
    import threading
    import webbrowser

    say(link)
    sys.stdout.flush()
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=(link,)).start()  # some browsers keep their caller waiting
