"""The `masthead` command: it finds the commands, and turns errors into one line."""

import gc
import importlib
import os
import pkgutil
import signal
import sys
from io import TextIOWrapper
from types import FrameType
from typing import NoReturn, cast

import typer

from masthead.cli import commands
from masthead.domain.errors import MastheadError

INTERRUPTED = 130
PREFIX = f"{commands.__name__}."


def build() -> typer.Typer:
    app = typer.Typer(
        help="A panel that disagrees turns a week of feeds into a newsletter draft with a source for every fact.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    modules = [found.name for found in pkgutil.walk_packages(commands.__path__, PREFIX) if not found.ispkg]
    for module in sorted(modules, key=lambda name: name.rpartition(".")[2]):
        importlib.import_module(module).register(app)
    return app


def main() -> None:
    gc.set_threshold(50_000)  # importing moto and the SDKs makes many objects, and all stay alive
    for stream in (sys.stdout, sys.stderr):
        cast(TextIOWrapper, stream).reconfigure(encoding="utf-8", errors="replace")
    signal.signal(signal.SIGINT, _interrupt)
    try:
        build()(prog_name="masthead")
    except MastheadError as error:
        _leave(" ".join(str(error).split()), 1)
    except OSError as error:
        _leave(f"{error.strerror}: {error.filename}" if error.filename else str(error), 1)
    finally:
        gc.freeze()  # or Python spends a second on those objects as it exits


def _interrupt(number: int, frame: FrameType | None) -> NoReturn:
    if sys.stderr.isatty():
        os.write(2, b"\x1b[?25h\n")  # a progress display hides the cursor
    os.write(2, b"masthead: Stopped. What was done is kept; run the same command to resume.\n")
    # Every write to the store commits by itself, and waiting for calls in flight could take minutes.
    os._exit(INTERRUPTED)


def _leave(message: str, status: int) -> NoReturn:
    print(f"masthead: {message}", file=sys.stderr)
    sys.exit(status)
