"""Whose history a command means."""

from masthead.cli.workplace import Workplace
from masthead.domain.panel import Panel


def panel_in_use(place: Workplace, name_or_folder: str | None) -> Panel:
    """The one named, or else the usual one. If that has made no issue, the one that made the latest."""
    panel = place.week_panel(name_or_folder)
    runs = [state for state in place.room.runs.states.values() if (state.kind, state.status) == ("week", "finished")]
    if name_or_folder or not runs or any(state.panel == panel.id for state in runs):
        return panel
    return place.room.runs.dossier(max(runs, key=lambda state: state.rank).id).run.panel
