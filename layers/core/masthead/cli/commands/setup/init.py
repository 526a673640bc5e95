"""`masthead init`: a project of the curator's own, ready for `sam deploy`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from masthead.cli.terminal import notice, say
from masthead.domain.errors import MastheadError

T = TypeVar("T")


def register(app: typer.Typer) -> None:
    app.command()(init)


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder. Its name is the stack's.")],
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="The newsletter's name.")] = None,
    audience: Annotated[str | None, typer.Option(metavar="TEXT", help="Who reads it, and what they want.")] = None,
    pillars: Annotated[str | None, typer.Option(metavar="A,B,C", help="The subjects that it covers.")] = None,
    send_day: Annotated[str | None, typer.Option(metavar="DAY", help="The draft's day; by default, Friday.")] = None,
    timezone: Annotated[str | None, typer.Option(metavar="ZONE", help="As in Europe/London; by default, UTC.")] = None,
    original: Annotated[str, typer.Option("--from", metavar="NAME|DIR", help="The panel to copy.")] = "newsletter",
) -> None:
    """Write a deployable project. At a terminal, it asks for what the options leave out."""
    from masthead import project
    from masthead.adapters.panel.files import read_panel
    from masthead.cli.new_project import PANEL, refuse_occupied, stack_name, write_project
    from masthead.domain.setup import newsletter as typed

    folder, source = folder.expanduser(), project.panel_folder(original)
    refuse_occupied(folder)
    if (panel := read_panel(source)).kind != "week":
        raise MastheadError(f"The panel {panel.id} answers questions. Start from newsletter or starter.")
    subjects = "; ".join(pillar.name for pillar in panel.pillars)
    newsletter = typed.Newsletter(
        name=_answer(name, "The newsletter's name", panel.name, typed.one_line),
        audience=_answer(audience, "Its audience", panel.audience, typed.one_line),
        pillars=_answer(pillars, "Its pillars", subjects, typed.pillars),
        send_day=_answer(send_day, "The send day", "Friday", typed.send_day),
        timezone=_answer(timezone, "Your time zone", "UTC", typed.timezone),
    )
    write_project(folder, newsletter, source)
    say(f"Wrote {newsletter.name} to {folder}. Its panel is in {PANEL}: edit the personas to suit your readers.")
    say(f"Its stack will be called {stack_name(folder)}. To deploy it, follow {folder / 'docs' / 'deploy.md'}.")


def _answer(given: str | None, question: str, default: str, read: Callable[[str], T]) -> T:
    if given is not None or not sys.stdin.isatty():
        return read(default if given is None else given)
    while True:
        try:
            return read(typer.prompt(question, default, err=True))
        except MastheadError as mistake:
            notice(str(mistake))
