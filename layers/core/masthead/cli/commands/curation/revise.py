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
    drop_piece: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Take out the whole piece that has this story.")
    ] = None,
    order: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Repeat it: these stories' pieces change places to match.")
    ] = None,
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

    It always takes your edits to issue.md. Alone, it takes your late marks too.
    """
    from masthead.cli import running
    from masthead.cli.terminal import notice, say
    from masthead.cli.workspace import open_workspace
    from masthead.domain.curation.revisions import Changes
    from masthead.steps.curation import revise as step
    from masthead.steps.curation.issues import current_revision, finished_issue, issue_to_act_on
    from masthead.steps.curation.reports import revision_notes
    from masthead.wiring.issue_files import make_folder

    changes = Changes(
        thesis=(thesis or "").strip() or None,
        drop=tuple(drop or ()),
        drop_pieces=tuple(drop_piece or ()),
        swap=(swap,) if swap else (),
        order=tuple(order or ()),
        late_marks=marks or not (edited or thesis or drop or drop_piece or swap or order or instruction),
        instruction=(instruction or "").strip() or None,
    )
    workspace = open_workspace(stack, sample)
    context, files = workspace.context, workspace.files()
    make_folder(out)
    with running.one_at_a_time(workspace):
        own = files.run_of(edited) if edited and not run else None
        parent = current_revision(context, own) if own else finished_issue(issue_to_act_on(context, run))
        files.gather(parent.id, edited, out)
        if files.notes:
            files.write(parent.id, out)
            notice("\n".join(files.notes))
        record = running.finish(workspace, step.revise(context, parent.id, changes).id)
        for note in revision_notes(context, record):
            notice(note)
        say(f"Revision {record.state.revision}: {record.run.id}")
        running.summarise(record, running.write_files(workspace, record.run.id, out))
