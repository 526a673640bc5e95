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
    from masthead.adapters.files import read_document
    from masthead.cli import outputs, running
    from masthead.cli.workplace import workplace
    from masthead.domain.errors import MastheadError
    from masthead.domain.run import View
    from masthead.steps.inquiry import freeze_question

    view = " ".join((view or "").split())
    if confidence is not None and not view:
        raise MastheadError("--confidence says how sure you are of your own answer. Give that with --view.")
    place = workplace(stack)
    members = wiring.panel(place.settings, panel)
    documents = [read_document(path) for path in files]
    outputs.make_folder(out)
    with running.one_at_a_time(place):
        state = freeze_question(
            place.room,
            members,
            place.cast(members, model),
            members.question if question is None else question,
            documents,
            View(text=view, confidence=confidence) if view else None,
            place.present(None).date(),
            fresh,
        )
        record = running.finish(place, state.id)
        running.summarise(record, outputs.write_files(place, record, out))
