"""`masthead approve` and `masthead reject`."""

import typer

from masthead.cli import options


def register(app: typer.Typer) -> None:
    app.command()(approve)
    app.command()(reject)


def approve(
    run: options.Run = None, out: options.Out = None, sample: options.Sample = False, stack: options.Stack = None
) -> None:
    """Approve a revision, and put it in Buttondown as a draft if that is set up. Nothing is sent."""
    from masthead.cli import outputs
    from masthead.cli.terminal import notice, say
    from masthead.cli.workspace import open_workspace
    from masthead.domain.errors import MastheadError
    from masthead.steps.curation.decide import decide, issue_to_act_on
    from masthead.wiring.delivery import deliver

    workspace = open_workspace(stack, sample)
    state = issue_to_act_on(workspace.context, run)
    if state.status == "finished" and (edited := outputs.unrevised_edit(workspace, state.id, out)):
        raise MastheadError(f"{edited} is not what {state.id} says. Take it up with `masthead revise {edited}` first.")
    if state.decision == "rejected":
        notice(f"{state.id} had been rejected. To approve another revision in its place, add --run ID.")
    decide(workspace.context, state.id, "approved", workspace.context.now())
    folder = outputs.write_files(workspace, workspace.context.runs.open(state.id).record(), out)
    say(f"Approved {state.id}. Files: {folder}")
    say(
        "The sample is never put in Buttondown." if sample else deliver(workspace.context, workspace.settings, state.id)
    )


def reject(run: options.Run = None, sample: options.Sample = False, stack: options.Stack = None) -> None:
    """Reject a revision: it uses up no stories and teaches the panel nothing."""
    from masthead.cli.terminal import say
    from masthead.cli.workspace import open_workspace
    from masthead.steps.curation.decide import decide, issue_to_act_on

    context = open_workspace(stack, sample).context
    state = issue_to_act_on(context, run)
    decide(context, state.id, "rejected", context.now())
    say(f"Rejected {state.id}." + " A draft of it in Buttondown stays there." * (state.decision == "approved"))
