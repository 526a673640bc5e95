"""Round 2 opens: the disputes are chosen, and their sides given to members who hold them."""

from masthead.domain.debate.agenda import agenda
from masthead.domain.debate.disputes import Framing
from masthead.domain.values import counted
from masthead.steps.context import Context
from masthead.steps.runs.stage import Stage


def frame(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "framing")
    disputes = stage.run_store.framing.once(lambda: _frame_the_week(stage)).disputes
    if any(dispute.origin == "assigned" for dispute in disputes):
        return "Nobody differs, so one dispute is assigned."
    return f"{counted(len(disputes), 'dispute')} to hear."


def _frame_the_week(stage: Stage) -> Framing:
    run_store, sources = stage.run_store, stage.run_store.shortlisted()
    threads, takes = run_store.threads.need().threads, run_store.takes.need()
    return Framing(disputes=tuple(agenda(threads, takes, sources, run_store.verdicts_on(sources), stage.panel)))
