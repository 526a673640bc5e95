"""`masthead init`: a project of the curator's own, ready for `sam deploy`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from masthead.cli import options
from masthead.cli.terminal import notice, say
from masthead.domain.errors import MastheadError

if TYPE_CHECKING:
    from masthead.domain.setup.field import Field
    from masthead.domain.setup.newsletter import Newsletter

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
    original: Annotated[
        str | None, typer.Option("--from", metavar="NAME|DIR", help="A panel to copy, in place of drafting one.")
    ] = None,
    model: options.Model = None,
) -> None:
    """Write a deployable project, with a panel for your audience. At a terminal, it asks for what is left out."""
    from masthead import project
    from masthead.adapters.panel.files import read_panel
    from masthead.cli.new_project import PANEL, refuse_occupied, stack_name, write_project
    from masthead.domain.setup import newsletter as typed

    folder = folder.expanduser()
    source = project.panel_folder(original) if original else project.PERSONAS / "newsletter"
    refuse_occupied(folder)
    if not (panel := read_panel(source)).makes_issues:
        raise MastheadError(f"The panel {panel.id} answers questions. Start from newsletter or starter.")
    title = _answer(name, "The newsletter's name", panel.name, typed.one_line)
    readers = _answer(audience, "Its audience", panel.audience, typed.one_line)
    is_drafted = not original and readers != typed.one_line(panel.audience)
    if is_drafted:
        subjects = _answer(pillars, "Its pillars, or nothing", "", lambda text: typed.pillars(text) if text else ())
    else:
        subjects = _answer(pillars, "Its pillars", "; ".join(pillar.name for pillar in panel.pillars), typed.pillars)
    newsletter = typed.Newsletter(
        name=typed.name_from(folder.resolve().name) if is_drafted and title == panel.name else title,
        audience=readers,
        pillars=subjects,
        send_day=_answer(send_day, "The send day", "Friday", typed.send_day),
        timezone=_answer(timezone, "Your time zone", "UTC", typed.timezone),
    )
    write_project(folder, newsletter, source, _drafted(newsletter, model) if is_drafted else None)
    say(f"Wrote {newsletter.name} to {folder}. Its panel is in {PANEL}: read the personas, and edit them to suit you.")
    say(f"Go on with {folder / 'README.md'}. If you deploy it, its stack will be called {stack_name(folder)}.")


def _drafted(newsletter: "Newsletter", model: str | None) -> "Field":
    from tempfile import TemporaryDirectory

    from masthead import project, wiring
    from masthead.adapters.panel.files import read_panel
    from masthead.settings import Settings
    from masthead.steps.setup.field import draft_field

    starter = read_panel(project.PERSONAS / "starter")
    with TemporaryDirectory() as scratch:
        settings = Settings.read().apart(Path(scratch))
        if not (models := wiring.models(settings, starter, model)).provisional:
            notice("Drafting a panel for your readers. That takes a minute or two.")
        field, why = draft_field(wiring.context(settings), models, newsletter, starter)
    if why:
        notice(
            f"This is the starter panel, of three members: {why}. In panel.toml, name your pillars and give each "
            "15 to 25 terms that its articles use. In each persona's file, fit the Prior and the anchors to your "
            "field. With ANTHROPIC_API_KEY set, `masthead init` drafts six members for you."
        )
    return field


def _answer(given: str | None, question: str, default: str, read: Callable[[str], T]) -> T:
    if given is not None or not sys.stdin.isatty():
        return read(default if given is None else given)
    while True:
        try:
            return read(typer.prompt(question, default, err=True))
        except MastheadError as mistake:
            notice(str(mistake))
