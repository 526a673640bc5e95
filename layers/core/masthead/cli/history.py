"""Whose history a command means."""

from masthead.cli.workspace import Workspace
from masthead.domain.panel.panel import Panel
from masthead.steps.curation.issues import issues


def panel_in_use(workspace: Workspace, name_or_folder: str | None) -> Panel:
    """The one named, or else the usual one. If that has made no issue, the one that made the latest."""
    panel = workspace.week_panel(name_or_folder)
    made = [issue.current for issue in issues(workspace.context) if issue.current]
    if name_or_folder or not made or any(state.panel == panel.id for state in made):
        return panel
    return workspace.context.runs.open(made[0].id).run.panel
