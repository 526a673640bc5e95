"""`masthead voice`: have the drafts sound like the issues that you wrote yourself."""

from typing import Annotated

import typer

from masthead.cli import options
from masthead.cli.terminal import notice, say
from masthead.domain.errors import MastheadError


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Teach the writer your voice.", no_args_is_help=True, rich_markup_mode=None)
    group.command("import")(import_voice)
    app.add_typer(group, name="voice")


def import_voice(
    source: Annotated[str, typer.Argument(metavar="FEED|DIR|EXPORT", help="Your past issues.")],
    panel: options.Panel = None,
    model: options.Model = None,
    stack: options.Stack = None,
) -> None:
    """Write a voice guide from your past issues, keep a few passages, and note the stories that you have run."""
    from masthead import project, wiring
    from masthead.adapters.panel.writing import write_voice
    from masthead.adapters.sources.past_issues import past_issues
    from masthead.cli.workspace import open_workspace
    from masthead.domain.values import counted
    from masthead.steps.setup.voice import note_stories, voice_of
    from masthead.wiring.sources import sources

    workspace = open_workspace(stack)
    members, folder = workspace.week_panel(panel), project.panel_folder(panel or workspace.settings.panel)
    if project.is_shipped(folder):
        raise MastheadError("That panel is Masthead's own. Make yours with `masthead init DIR`, and import there.")
    reading = sources(workspace.settings)
    if not (issues := past_issues(reading.web.locate(source) or source, reading.feeds)):
        raise MastheadError(f"{source} has no issue to read. Give a feed, a folder of issues or an export.")
    say(f"Read {counted(len(issues), 'issue')}.")
    if members.voice_guide:
        say(f"Your guide in {folder / 'voice'} is kept. To have a new one written, delete it and import again.")
    else:
        voice, why = voice_of(workspace.context, members, wiring.models(workspace.settings, members, model), issues)
        if why:
            notice(f"The guide has only what could be counted: {why}.")
        say("\n  ".join(("Wrote these, which are yours to edit:", *map(str, write_voice(folder, voice)))))
    noted = note_stories(workspace.context, members, issues)
    say(f"{counted(noted, 'link')} that you have run will not be picked, unless you mark one up.")
