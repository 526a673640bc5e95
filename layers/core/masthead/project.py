"""Where the files beside the code are: the template, the state machine, the handlers, the panels, the sample."""

from pathlib import Path

PACKAGE = Path(__file__).parent
_IN_WHEEL = PACKAGE / "_project"
_IN_LAYER = PACKAGE.parent.name == "python"  # Lambda unpacks the code under /opt/python, and the panels under /opt

ROOT = _IN_WHEEL if _IN_WHEEL.is_dir() else PACKAGE.parents[1 if _IN_LAYER else 2]
PERSONAS = ROOT if _IN_LAYER else ROOT / "personas"
SAMPLE = ROOT / "sample"
_DATA = Path(".masthead")


def own_project() -> Path | None:
    """The deployable project that the working directory is in, if there is one."""
    return next(filter(_is_project, _here_and_above()), None)


def data_folder() -> Path:
    """The nearest `.masthead`, found as git finds its repository. A project's search ends at its own root."""
    for folder in _here_and_above():
        if (folder / _DATA).is_dir() or _is_project(folder):
            return _DATA if folder == Path.cwd() else folder / _DATA
    return _DATA


def panel_folder(name_or_folder: str) -> Path:
    """The panel at that path or else, by name, the project's own panel or a shipped one."""
    given = Path(name_or_folder).expanduser()
    if given.name != name_or_folder or (given / "panel.toml").exists():
        return given
    homes = [own / "personas", PERSONAS] if (own := own_project()) else [PERSONAS]
    return next((home / name_or_folder for home in homes if (home / name_or_folder).is_dir()), given)


def is_shipped(panel: Path) -> bool:
    """Whether the folder is part of the installed package, which an upgrade replaces."""
    return panel.resolve().is_relative_to(PERSONAS.resolve()) and own_project() != ROOT


def _here_and_above() -> list[Path]:
    return [Path.cwd(), *Path.cwd().parents]


def _is_project(folder: Path) -> bool:
    return (folder / "template.yaml").exists() and (folder / "personas").exists()
