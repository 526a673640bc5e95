"""Where the files beside the code are: the template, the state machine, the handlers, the panels, the sample."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_IN_WHEEL = _PACKAGE / "_project"
_IN_LAYER = _PACKAGE.parent.name == "python"  # Lambda unpacks every layer under /opt

ROOT = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parents[1 if _IN_LAYER else 2]
PERSONAS = ROOT / "personas"
SAMPLE = ROOT / "sample"


def panel_folder(name_or_folder: str) -> Path:
    """A shipped panel's folder, unless there is a panel at that path."""
    given = Path(name_or_folder).expanduser()
    shipped = PERSONAS / name_or_folder
    is_name = given.name == name_or_folder and not (given / "panel.toml").exists()
    return shipped if is_name and shipped.is_dir() else given
