"""`masthead export` and `masthead import`: the backup, and the way between a laptop and a stack."""

from pathlib import Path
from typing import Annotated, cast

import typer

from masthead.cli import options

File = Annotated[Path, typer.Argument(metavar="FILE")]


def register(app: typer.Typer) -> None:
    app.command()(export)
    app.command("import")(import_)


def export(file: File, sample: options.Sample = False, stack: options.Stack = None) -> None:
    """Write everything that is stored to one file."""
    from masthead.cli.running import one_at_a_time
    from masthead.cli.terminal import say
    from masthead.cli.workspace import open_workspace
    from masthead.domain.values import counted
    from masthead.store.backup.transfer import export_to

    workspace = open_workspace(stack, sample)
    with one_at_a_time(workspace):
        say(f"Exported {counted(export_to(workspace.context.table, file.expanduser()), 'item')} to {file}.")


def import_(
    file: File,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Where the store and the file disagree, take the file's.")
    ] = False,
    stack: options.Stack = None,
) -> None:
    """Add an export's contents to the store. Nothing is deleted."""
    from masthead.cli.running import one_at_a_time
    from masthead.cli.terminal import say
    from masthead.cli.workspace import open_workspace
    from masthead.domain.values import counted
    from masthead.ports.bulk import BulkTable
    from masthead.store.backup.transfer import import_from

    workspace = open_workspace(stack)
    with one_at_a_time(workspace):
        done = import_from(cast(BulkTable, workspace.context.table), file.expanduser(), overwrite=overwrite)
    say(f"Imported {file}: {counted(done.added, 'item')} added, {done.replaced:,} replaced, {done.same:,} unchanged.")
