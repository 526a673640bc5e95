"""Whose history a command means."""

from masthead.cli.workspace import Workspace
from masthead.domain.panel.panel import Panel


def panel_in_use(workspace: Workspace, name_or_folder: str | None) -> Panel:
    """The one named, or else the usual one. If that has made no issue, the one that made the latest."""
    panel = workspace.week_panel(name_or_folder)
    runs = [
        state for state in workspace.context.runs.states.values() if (state.kind, state.status) == ("week", "finished")
    ]
    if name_or_folder or not runs or any(state.panel == panel.id for state in runs):
        return panel
    return workspace.context.runs.open(max(runs, key=lambda state: state.rank).id).run.panel
