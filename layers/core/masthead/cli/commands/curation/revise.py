"""`masthead revise`: the issue's next revision, without paying for the verdicts again."""

from pathlib import Path
from typing import Annotated

import typer

from masthead.cli import options


def register(app: typer.Typer) -> None:
    app.command()(revise)


def revise(
    edited: Annotated[Path | None, typer.Argument(metavar="[ISSUE.MD]", help="Your edited Markdown.")] = None,
    thesis: Annotated[str | None, typer.Option(metavar="TEXT", help="Your own thesis.")] = None,
    drop: Annotated[list[str] | None, typer.Option(metavar="URL", help="Take a story out. May be repeated.")] = None,
    swap: Annotated[
        tuple[str, str] | None, typer.Option(metavar="OUT IN", help="Put one story in another's place.")
    ] = None,
    marks: Annotated[bool, typer.Option("--marks", help="Take up the marks and notes made since the run.")] = False,
    instruction: Annotated[str | None, typer.Option(metavar="TEXT", help='As in "shorter, lead with pricing".')] = None,
    run: options.Run = None,
    out: options.Out = None,
    sample: options.Sample = False,
    stack: options.Stack = None,
) -> None:
    """Make the issue's next revision.

    It takes your edits to the latest issue.md, wherever that was written. Alone, it takes your late marks too.
    """
    from masthead.adapters.documents.files import read_text
    from masthead.cli import outputs, running
    from masthead.cli.terminal import notice, say
    from masthead.cli.workspace import open_workspace
    from masthead.domain.curation.edits import EDIT_LIMIT
    from masthead.domain.curation.revisions import Changes
    from masthead.steps.curation import revise as step
    from masthead.steps.curation.decide import issue_to_act_on

    workspace = open_workspace(stack, sample)
    with running.one_at_a_time(workspace):
        parent = issue_to_act_on(workspace.context, run).id
        source = edited or outputs.unrevised_edit(workspace, parent, out)
        changes = Changes(
            markdown=read_text(source, EDIT_LIMIT) if source else None,
            thesis=(thesis or "").strip() or None,
            drop=tuple(drop or ()),
            swap=(swap,) if swap else (),
            late_marks=marks or not (edited or thesis or drop or swap or instruction),
            instruction=(instruction or "").strip() or None,
        )
        record = running.finish(workspace, step.revise(workspace.context, parent, changes).id)
        for warning in (finding for finding in record.review.findings if not finding.applied):
            notice(f"Warning ({warning.audit}): {warning.reason}\n  {warning.before}")
        say(f"Revision {record.state.revision}: {record.run.id}")
        running.summarise(record, outputs.write_files(workspace, record, out))
