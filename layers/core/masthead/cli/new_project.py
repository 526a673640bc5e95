"""A deployable project, copied from the installed package and made the curator's own."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomlkit

from masthead import project
from masthead.adapters.panel.files import read_panel
from masthead.adapters.panel.writing import write_panel
from masthead.domain.errors import MastheadError
from masthead.domain.panel.checks import slug
from masthead.domain.setup.field import Field, name_terms
from masthead.domain.setup.newsletter import Newsletter, question

PANEL = "personas/newsletter"  # where the template and the commands look by default

_COPIED = (
    "docs",
    "events",
    "functions",
    "layers/core/Makefile",
    "layers/core/requirements.txt",
    "samconfig.toml",
    "slack-manifest.yaml",
    "statemachine",
    "template.yaml",
)
_LEFT_OUT = {"__pycache__", "_project"}
_IGNORED_BY_GIT = ".aws-sam/\n.masthead/\n.venv/\n__pycache__/\n"
_README = """\
# {name}

Masthead drafts this newsletter from your feeds. Type these commands in this folder.

## Set up

1. Edit `personas/newsletter/panel.toml`: your pillars and their terms, sections, sponsor and footer.
   See [panels](docs/panels.md).
2. `masthead panel check` names any mistake.
3. `masthead feeds add URL` for each feed, or `masthead feeds import FILE.opml`.
4. `masthead voice import FEED`, if you have past issues. See [your voice](docs/voice.md).
5. Set `ANTHROPIC_API_KEY`. Without it, an issue is a list of quotations.

## Each week

```sh
masthead ingest        # each morning
masthead mark URL up   # a story that you want
masthead run           # the draft: edit the issue.md that it names
masthead approve       # takes your edits, and sends nothing to your readers
```

See [the week](docs/week.md) and [revising](docs/revising.md). To run it on a schedule, [deploy it](docs/deploy.md).
"""


def refuse_occupied(folder: Path) -> None:
    """Hidden things, such as a repository or a virtual environment, may be there already."""
    if folder.is_file() or any(not path.name.startswith(".") for path in folder.glob("*")):
        raise MastheadError(f"{folder} already exists and is not an empty folder. Choose another name.")


def stack_name(folder: Path) -> str:
    name = slug(folder.resolve().name)
    return name if name[0].isalpha() else f"masthead-{name}"


def write_project(folder: Path, newsletter: Newsletter, panel: Path, field: Field | None = None) -> None:
    """The project is made apart and checked, so that a mistake leaves nothing behind.

    With a `field`, only the moderator and the Reviewer come from `panel`.
    """
    refuse_occupied(folder)
    with tempfile.TemporaryDirectory() as temporary:
        draft = Path(temporary)
        for name in _COPIED:
            _copy(project.ROOT / name, draft / name)
        _copy(project.PACKAGE, draft / "layers/core/masthead")
        if field:
            shipped = read_panel(panel)
            write_panel(draft / PANEL, newsletter, field, (shipped.moderator, shipped.reviewer))
        else:
            _copy(panel, draft / PANEL)
            _describe(draft / PANEL / "panel.toml", newsletter)
        (draft / "README.md").write_text(_README.format(name=newsletter.name), encoding="utf-8")
        _configure(draft / "samconfig.toml", newsletter, stack_name(folder))
        read_panel(draft / PANEL)
        if not (folder / ".gitignore").exists():
            (draft / ".gitignore").write_text(_IGNORED_BY_GIT, encoding="utf-8")
        _copy(draft, folder)


def _copy(source: Path, target: Path) -> None:
    """Without permissions, since an installed package may be read-only."""
    if source.is_dir():
        target.mkdir(parents=True, exist_ok=True)
        for child in source.iterdir():
            if child.name not in _LEFT_OUT:
                _copy(child, target / child.name)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


def _describe(path: Path, newsletter: Newsletter) -> None:
    with _editing(path) as panel:
        panel["name"] = newsletter.name
        if panel["audience"].split() != newsletter.audience.split():
            panel["audience"] = newsletter.audience
        terms = {pillar["name"].casefold(): pillar.get("terms", []) for pillar in panel["pillars"]}
        if list(terms) != [name.casefold() for name in newsletter.pillars]:
            panel["question"] = question(newsletter.pillars)
            panel["pillars"] = [
                {"name": name, "terms": terms.get(name.casefold()) or list(name_terms(name))}
                for name in newsletter.pillars
            ]


def _configure(path: Path, newsletter: Newsletter, stack: str) -> None:
    with _editing(path) as config:
        config["default"]["global"]["parameters"]["stack_name"] = stack
        overrides = config["default"]["deploy"]["parameters"]["parameter_overrides"]
        overrides[0] = f"SendDay={newsletter.send_day}"
        overrides[1] = f"Timezone={newsletter.timezone}"


@contextmanager
def _editing(path: Path) -> Iterator[Any]:
    document = tomlkit.parse(path.read_text(encoding="utf-8-sig"))
    yield document
    path.write_text(tomlkit.dumps(document), encoding="utf-8")
