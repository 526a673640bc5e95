"""`masthead issues`: every issue and revision, with its state and files."""

from typing import TYPE_CHECKING, Any

import typer

from masthead.cli import options
from masthead.cli.terminal import say, say_json

if TYPE_CHECKING:
    from masthead.domain.runs.current import Issue
    from masthead.wiring.issue_files import IssueFiles


def register(app: typer.Typer) -> None:
    app.command()(issues)


def issues(as_json: options.Json = False, sample: options.Sample = False, stack: options.Stack = None) -> None:
    """List the issues and their revisions, newest first, with their state and files."""
    from masthead.cli.workspace import open_workspace
    from masthead.steps.curation import issues as step

    workspace = open_workspace(stack, sample)
    listed = [_described(issue, workspace.files()) for issue in step.issues(workspace.context)]
    if as_json:
        return say_json(listed)
    return say("\n\n".join(map(_lines, listed)) or "There is no issue yet. Make one with `masthead run`.")


def _described(issue: "Issue", files: "IssueFiles") -> dict[str, Any]:
    shown = issue.current or issue.latest
    return {
        "date": str(issue.date),
        "panel": issue.panel,
        "state": shown.standing,
        "current": issue.current and issue.current.id,
        "approved": issue.approved and issue.approved.id,
        "unrevised_edits": bool(issue.current) and files.has_unrevised_edits(shown),
        "files": [str(path) for path in files.written(shown)],
        "revisions": [
            {"run": run.id, "revision": run.revision, "state": run.standing, "made": run.made.isoformat()}
            for run in reversed(issue.revisions)
        ],
    }


def _lines(issue: dict[str, Any]) -> str:
    edited = ", with edits that are in no revision yet" if issue["unrevised_edits"] else ""
    lines = [f"{issue['date']}  {issue['panel']}  {issue['state']}{edited}"]
    width = max(len(revision["run"]) for revision in issue["revisions"])
    for revision in issue["revisions"]:
        current = " (current)" if revision["run"] == issue["current"] else ""
        lines.append(f"  {revision['run']:{width}}  {revision['state']}{current}")
    return "\n".join([*lines, *(f"  {path}" for path in issue["files"])])
