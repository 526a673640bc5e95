"""`masthead mcp`."""

from pathlib import Path
from typing import Annotated

import typer

from masthead.cli import options


def register(app: typer.Typer) -> None:
    app.command()(mcp)


def mcp(
    folder: Annotated[Path, typer.Argument(metavar="[FOLDER]", help="Where you run Masthead.")] = Path(),
    sample: options.Sample = False,
    stack: options.Stack = None,
) -> None:
    """Serve an assistant over MCP, on standard input and output. It cannot approve, deliver or spend."""
    import os
    import sys
    from importlib.util import find_spec

    from masthead.cli.workspace import open_workspace
    from masthead.domain.errors import MastheadError

    if not find_spec("mcp"):
        raise MastheadError(f"This needs the mcp extra. Install it with: {sys.executable} -m pip install 'mcp>=2.3'")
    from masthead.mcp.server import server
    from masthead.mcp.tools import Tools

    os.chdir(folder.expanduser())
    workspace = open_workspace(stack, sample)
    server(Tools(workspace.context, workspace.settings, lambda: workspace.present(None))).run()
