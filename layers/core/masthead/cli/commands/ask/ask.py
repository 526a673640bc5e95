"""`masthead ask`: another panel, on documents."""

from pathlib import Path
from typing import Annotated

import typer

from masthead.cli import options


def register(app: typer.Typer) -> None:
    app.command()(ask)


def ask(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Text, Markdown, HTML, PDF, CSV or JSON.")],
    panel: options.Panel = "analysis",
    question: Annotated[str | None, typer.Option(metavar="TEXT", help="In place of the panel's own question.")] = None,
    view: Annotated[str | None, typer.Option(metavar="TEXT", help="Your own answer, which leads the report.")] = None,
    confidence: Annotated[int | None, typer.Option(min=0, max=100, help="How sure you are of your view.")] = None,
    model: options.Model = None,
    fresh: options.Fresh = False,
    out: options.Out = None,
    stack: options.Stack = None,
) -> None:
    """Put a question about some documents to a panel. Asked again, it resumes."""
    from masthead import wiring
    from masthead.adapters.documents.files import read_document
    from masthead.cli import running
    from masthead.cli.workspace import open_workspace
    from masthead.domain.errors import MastheadError
    from masthead.domain.runs.run import View
    from masthead.steps.ask.answers import freeze_question
    from masthead.wiring.issue_files import make_folder

    view = " ".join((view or "").split())
    if confidence is not None and not view:
        raise MastheadError("--confidence says how sure you are of your own answer. Give that with --view.")
    workspace = open_workspace(stack)
    members = wiring.panel(workspace.settings, panel)
    documents = [read_document(path) for path in files]
    make_folder(out)
    with running.one_at_a_time(workspace):
        state = freeze_question(
            workspace.context,
            members,
            workspace.models(members, model),
            members.question if question is None else question,
            documents,
            View(text=view, confidence=confidence) if view else None,
            workspace.present(None).date(),
            fresh,
        )
        record = running.finish(workspace, state.id)
        running.summarise(record, running.write_files(workspace, record.run.id, out))
