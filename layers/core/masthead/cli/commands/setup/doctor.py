"""`masthead doctor`: what is wrong, and the cure."""

from typing import Annotated

import typer

from masthead.cli import options
from masthead.domain.errors import MastheadError


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor(
    model: options.Model = None,
    panel: options.Panel = None,
    stack: options.Stack = None,
    live: Annotated[bool, typer.Option("--live", help="Also try each job on its model, for under a cent.")] = False,
) -> None:
    """Check the panel, key, models, feeds, Slack and stack, at no cost. Exits with 1 if there is a fault."""
    from masthead.cli.terminal import say
    from masthead.cli.workspace import open_workspace
    from masthead.domain.values import counted
    from masthead.wiring.doctor import Doctor

    workspace, faults = open_workspace(stack), 0
    for subject, finding in Doctor(workspace.context, workspace.settings, stack, panel, model, live).findings():
        say(f"{'FAULT' if finding.fault else 'ok':<5}  {subject:<6}  {' '.join(finding.text.split())}")
        faults += finding.fault
    if faults:
        raise MastheadError(f"Found {counted(faults, 'fault')}. The cure is beside each.")
