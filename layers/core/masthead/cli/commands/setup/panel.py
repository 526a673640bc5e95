"""`masthead panel`: start a panel from a copy of another, and have its mistakes named."""

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from masthead.cli.terminal import notice, say
from masthead.domain.errors import MastheadError
from masthead.project import panel_folder

if TYPE_CHECKING:
    from masthead.domain.panel.panel import Panel


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Start a panel of your own, and check it.", no_args_is_help=True, rich_markup_mode=None)
    group.command()(new)
    group.command()(check)
    app.add_typer(group, name="panel")


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder. Its name is the panel's id.")],
    original: Annotated[str, typer.Option("--from", metavar="NAME|DIR", help="The panel to copy.")] = "starter",
) -> None:
    """Copy a panel into a folder, for you to edit."""
    from masthead.adapters.panel.files import panel_files, read_panel

    source, folder = panel_folder(original), folder.expanduser()
    read_panel(source)
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise MastheadError(f"{folder} already exists and is not an empty folder. Choose another name.")
    for path in panel_files(source):
        copy = folder / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)  # without its permissions: an installed panel may be read-only
    say(f"Copied {source.resolve().name} to {folder}.")
    say(f"Edit panel.toml and the persona files, then run: masthead panel check {folder}")


def check(
    panel: Annotated[
        str | None, typer.Argument(metavar="[NAME|DIR]", help="By default, the panel that `run` would use.")
    ] = None,
) -> None:
    """Name a panel's mistakes, without calling a model. Exits with 1 if there are any."""
    from masthead.adapters.panel.files import persona_mistakes, read_panel
    from masthead.domain.panel.checks import cautions
    from masthead.domain.values import counted
    from masthead.settings import Settings

    folder = panel_folder(panel or Settings.read().panel)
    if not (mistakes := persona_mistakes(folder)):
        read = read_panel(folder)
        _describe(read)
        mistakes = list(cautions(read))
    for mistake in mistakes:
        notice(mistake)
    if mistakes:
        raise MastheadError(f"{folder} has {counted(len(mistakes), 'mistake')}. Mend and check again.")
    say("No mistakes found.")


def _describe(panel: "Panel") -> None:
    say(f"{panel.name} ({panel.id}), a panel for `masthead {'run' if panel.makes_issues else 'ask'}`")
    for member in (*panel.members, panel.reviewer):
        say(f"  {member.role:<11} {member.name}" + (f", on {member.model}" if member.model else ""))
    if panel.pillars:
        say(f"Pillars: {'; '.join(pillar.name for pillar in panel.pillars)}")
    for column in panel.columns:
        say(f"Column: {column.title}, by {panel.member(column.member).name}")
    if panel.sections:
        say(f"Sections: {'; '.join(f'{section.title} (up to {section.most})' for section in panel.sections)}")
    if panel.voice or panel.voice_guide:
        say(f"Voice samples: {len(panel.voice)}{', and a guide' if panel.voice_guide else ''}")
