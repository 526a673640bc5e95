"""`masthead backtest`."""

from enum import StrEnum
from typing import Annotated

import typer

from masthead.cli import options


class SelectorName(StrEnum):
    extractive = "extractive"
    one_prompt = "one_prompt"
    vote = "vote"
    panel = "panel"


def register(app: typer.Typer) -> None:
    app.command()(backtest)


def backtest(
    weeks: Annotated[int, typer.Option(metavar="N", min=1, help="How many of the latest issues to replay.")] = 4,
    selector: Annotated[
        list[SelectorName] | None, typer.Option(case_sensitive=False, help="Only this selector. It can be given again.")
    ] = None,
    model: options.Model = None,
    panel: options.Panel = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Spend the estimate without being asked.")] = False,
    as_json: options.Json = False,
    sample: options.Sample = False,
    stack: options.Stack = None,
) -> None:
    """Replay stored weeks with your marks hidden, and compare ways of choosing from them."""
    from masthead.cli import backtest_report, replaying
    from masthead.cli.history import panel_in_use
    from masthead.cli.workspace import open_workspace
    from masthead.domain.history.backtest import selectors_for
    from masthead.steps.history.backtest import Backtest
    from masthead.steps.history.past_weeks import past
    from masthead.steps.history.recall import issues_before

    workspace = open_workspace(stack, sample)
    tried = panel_in_use(workspace, panel)
    # A changed panel has no issues of its own, so it is tried on those of the panel in use.
    owner = tried if issues_before(workspace.context, tried.id) else panel_in_use(workspace, None)
    stored, models = past(workspace.context, owner.id, weeks), workspace.models(tried, model)
    plan = Backtest(stored, tried, models, selectors_for(models, [choice.value for choice in selector or ()]))
    replaying.agree_to_cost(workspace, plan, yes)
    show = backtest_report.as_json if as_json else backtest_report.as_text
    show(plan, replaying.replay(workspace, plan))
