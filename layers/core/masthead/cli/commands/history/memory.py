"""`masthead memory`: read what the panel remembers, or have it forget."""

from collections.abc import Sequence
from typing import Annotated

import typer

from masthead.cli import options
from masthead.cli.terminal import say, say_json

Who = Annotated[str | None, typer.Argument(metavar="[MEMBER]", help="One member, in place of the whole panel.")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Read what the panel remembers, or reset it.", no_args_is_help=True, rich_markup_mode=None)
    group.command()(show)
    group.command()(reset)
    app.add_typer(group, name="memory")


def show(
    member: Who = None,
    as_json: options.Json = False,
    panel: options.Panel = None,
    sample: options.Sample = False,
    stack: options.Stack = None,
) -> None:
    """Print what next week's run will be told of earlier issues."""
    from masthead.cli.history import panel_in_use
    from masthead.cli.workspace import open_workspace
    from masthead.domain.history.memory import remembering
    from masthead.domain.runs.run import Memory
    from masthead.steps.history import recall

    workspace = open_workspace(stack, sample)
    members = panel_in_use(workspace, panel)
    issues = recall.issues_before(workspace.context, members.id)
    memory, taste = recall.recall(workspace.context, members, issues), recall.taste(workspace.context, members, issues)
    if member:
        own = remembering(members, member).id
        memory, taste = Memory(members={own: memory.members.get(own, ())}), ()
    if as_json:
        return say_json(memory.model_dump() | {"taste": taste})
    topics: dict[str, Sequence[str]] = {
        **{f"{members.member(one).name} alone is told": lines for one, lines in memory.members.items()},
        "Themes that may not lead the next issue": memory.tired_themes,
        "Pillars owed a seat": memory.starved_pillars,
        "Theses not to repeat": memory.theses,
        "Theme names in use": memory.themes,
        "Classification is told": taste,
        "The writer is shown your edits": [
            f"Before: {edit.before or '(nothing)'}\n   After: {edit.after or '(cut)'}" for edit in memory.edits
        ],
    }
    told = ("\n  ".join((heading, *lines)) for heading, lines in topics.items() if lines)
    return say("\n\n".join(told) or "Nothing is remembered.")


def reset(
    member: Who = None, panel: options.Panel = None, sample: options.Sample = False, stack: options.Stack = None
) -> None:
    """Forget every issue so far. Stored runs and marks are kept, and no story runs twice."""
    from masthead.cli.history import panel_in_use
    from masthead.cli.workspace import open_workspace
    from masthead.domain.history.memory import remembering
    from masthead.steps.history import recall

    workspace = open_workspace(stack, sample)
    members = panel_in_use(workspace, panel)
    one = None if member is None else remembering(members, member)
    recall.reset(workspace.context, members, one)
    say(f"{one.name if one else 'The panel'} has forgotten every issue so far. A run that has begun keeps its memory.")
