"""`masthead pause`: a holiday for the schedules and their alarms."""

import datetime as dt
from typing import Annotated

import typer

from masthead.cli import options
from masthead.domain.errors import MastheadError

LONGEST = dt.timedelta(days=366)  # a mistyped year must not silence a stack for good


def register(app: typer.Typer) -> None:
    app.command()(pause)


def pause(
    until: Annotated[str | None, typer.Option(metavar="DATE", help="The last day off (YYYY-MM-DD).")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="End the pause now.")] = False,
    stack: options.Stack = None,
) -> None:
    """Rest the schedules and their alarms. With no option, say whether they are paused."""
    from masthead.cli.terminal import notice, say
    from masthead.cli.workspace import open_workspace, parse_date
    from masthead.store.schedule import Schedule

    if until is not None and clear:
        raise MastheadError("A pause cannot be both set and cleared. Leave out --until or --clear.")
    workspace = open_workspace(stack)
    schedule, today = Schedule(workspace.context.table), workspace.present(None).date()
    if until is not None:
        last = parse_date(until)
        if not today <= last <= today + LONGEST:
            raise MastheadError(f"{last} is not in the coming year. Give a day from {today} to {today + LONGEST}.")
        schedule.pause(last)
    elif clear:
        schedule.resume()
    if paused := schedule.paused_until(today):
        say(f"Paused through {paused:%A %Y-%m-%d}. The schedules start again on {paused + dt.timedelta(days=1)}.")
    else:
        say("Not paused.")
    if not workspace.settings.table:
        notice("This is the data on this machine, and only a stack has schedules. Add --stack NAME.")
