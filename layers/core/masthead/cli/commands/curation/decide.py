"""`masthead approve` and `masthead reject`."""

import typer

from masthead.cli import options


def register(app: typer.Typer) -> None:
    app.command()(approve)
    app.command()(reject)


def approve(
    run: options.Run = None, out: options.Out = None, sample: options.Sample = False, stack: options.Stack = None
) -> None:
    """Approve the issue with your latest edits, and put it in your newsletter service as a draft. Nothing is sent."""
    from masthead.cli import running
    from masthead.cli.terminal import notice, say
    from masthead.cli.workspace import open_workspace
    from masthead.domain.errors import MastheadError
    from masthead.steps.curation.decide import decide, issue_to_approve, refuse_conflicts
    from masthead.steps.curation.issues import finished_issue, issue_to_act_on
    from masthead.steps.curation.reports import revision_notes
    from masthead.steps.curation.revise import with_edits
    from masthead.wiring.delivery import deliver

    workspace = open_workspace(stack, sample)
    context, files = workspace.context, workspace.files()
    with running.one_at_a_time(workspace):
        state = finished_issue(issue_to_act_on(context, run))
        files.gather(state.id, out=out)
        if files.notes:
            folder = files.write(state.id, out)
            notice("\n".join(files.notes))
            raise MastheadError(f"Nothing is approved yet. Read {folder / 'issue.md'}, then approve again.")
        state = issue_to_approve(context, run)
        if state.decision == "rejected":
            notice(f"{state.id} had been rejected. To approve another revision in its place, add --run ID.")
        refuse_conflicts(context, state.id)  # before a revision is paid for
        if (edited := with_edits(context, state.id)) != state:
            state, record = edited, running.finish(workspace, edited.id)
            notice("\n".join([f"Your edits are in revision {state.revision}.", *revision_notes(context, record)]))
            files.gather(state.id)  # if more was typed meanwhile, `decide` refuses
        decide(context, state.id, "approved", context.now())
        say(f"Approved {state.id}. Files: {running.write_files(workspace, state.id, out)}")
    say("The sample is never delivered." if sample else deliver(workspace.context, workspace.settings, state.id))


def reject(run: options.Run = None, sample: options.Sample = False, stack: options.Stack = None) -> None:
    """Reject the issue: it uses up no stories and teaches the panel nothing."""
    from masthead.cli.terminal import say
    from masthead.cli.workspace import open_workspace
    from masthead.steps.curation.decide import decide
    from masthead.steps.curation.issues import issue_to_act_on

    context = open_workspace(stack, sample).context
    state = issue_to_act_on(context, run)
    decide(context, state.id, "rejected", context.now())
    say(f"Rejected {state.id}.")
    if state.decision == "approved":
        say("A draft of it in your newsletter service stays there.")
