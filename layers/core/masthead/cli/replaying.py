"""Running a backtest on this machine, wherever its weeks are stored."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from masthead import wiring
from masthead.cli.terminal import notice, progress_bars
from masthead.cli.workspace import Workspace
from masthead.domain.errors import MastheadError
from masthead.domain.history.backtest import Result
from masthead.domain.values import counted
from masthead.settings import Settings
from masthead.steps.history.backtest import Backtest
from masthead.steps.runs import attempts


def agree_to_cost(workspace: Workspace, plan: Backtest, yes: bool) -> None:
    weeks = counted(len(plan.past.weeks), "week")
    if not plan.spends:
        notice(f"Estimate: $0.00 for {weeks}. No language model takes part.")
        return
    estimate = plan.estimate(workspace.context)
    notice(f"Estimate: {estimate.cost} for {weeks}, in {counted(estimate.calls, 'call')}, before any thinking tokens.")
    if not any(week.wanted for week in plan.past.weeks):
        notice("Nothing in these weeks is marked up, so recall cannot be measured.")
    if yes:
        return
    if sys.stdin.isatty():
        notice("Go on? [y/N]")
        if sys.stdin.readline().strip().casefold() not in ("y", "yes"):
            raise MastheadError("The backtest was not confirmed, and nothing was spent.")
    elif estimate.usd > workspace.settings.run_budget:  # a script has nobody to ask, so the budget answers
        raise MastheadError("The estimate is over MASTHEAD_RUN_BUDGET, and nothing was spent. Add --yes to run it.")


def replay(workspace: Workspace, plan: Backtest) -> list[Result]:
    from masthead.lambdas import Invocation
    from masthead.local.runtime import local_executions

    with _scratch(workspace.settings) as settings, progress_bars() as show:
        scratch = replace(workspace.context, table=wiring.table(settings), progress=show)
        # The local runtime catches every call to AWS, so a stack's articles and keys are fetched before it starts.
        plan.copy_articles(workspace.context, scratch)
        for provider in plan.providers:
            scratch.model(provider)
        with local_executions(Invocation(settings, scratch)) as executions:

            def execute(run_id: str) -> None:
                attempts.follow(executions, attempts.start(scratch, executions, run_id), lambda line: None, pause=0.1)

            return plan.results(scratch, execute, notice)


@contextmanager
def _scratch(settings: Settings) -> Iterator[Settings]:
    """A home of the backtest's own. It outlasts a backtest that stops, so that nothing is paid for twice."""
    from filelock import FileLock, Timeout

    home = settings.home / "backtest-in-progress"
    home.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(home / "lock").acquire(blocking=False)
    except Timeout as error:
        raise MastheadError("Another backtest is at work on this data. Wait for it to finish.") from error
    with held:
        yield settings.apart(home)
    shutil.rmtree(home, ignore_errors=True)
