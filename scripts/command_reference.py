"""Write docs/commands.md from the commands' own help. A test fails when it is out of date.

python -m scripts.command_reference
"""

from collections.abc import Iterator
from pathlib import Path

from typer.testing import CliRunner

from masthead.cli.app import build

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
INTRODUCTION = """\
# Commands

Results go to stdout, and progress and notices to stderr. A mistake is one line with its cause and cure, and a \
non-zero exit. Data lives in `MASTHEAD_HOME`, or with `--stack NAME` in a deployed stack; see [settings](settings.md).

`articles --json` gives `[{url, title, publisher, published, text, relevance, mark}]`. The other commands' JSON is \
described with their topics.

This page is written by `python -m scripts.command_reference`.
"""


def reference() -> str:
    return INTRODUCTION + "".join(_entries(()))


def _entries(words: tuple[str, ...]) -> Iterator[str]:
    shown = CliRunner().invoke(build(), [*words, "--help"], prog_name="masthead", terminal_width=118).output
    _, is_group, listing = shown.partition("\nCommands:\n")
    if not is_group:
        lines = (line for line in shown.splitlines() if not line.startswith("  --help "))
        text = "\n".join(lines).removesuffix("Options:").strip()
        yield f"\n## {' '.join(words)}\n\n```\n{text}\n```\n"
    for name in sorted(line.split()[0] for line in listing.splitlines()):
        yield from _entries((*words, name))


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
