"""How far a run has come, and what each part of it has cost over all its revisions."""

from dataclasses import dataclass

from masthead.domain.llm.models import Usage
from masthead.domain.runs.run import StageName
from masthead.steps.context import Context
from masthead.steps.curation.issues import revisions_of


@dataclass(frozen=True)
class Stage:
    name: str
    done: bool
    usage: Usage


def stages(context: Context, run_id: str) -> list[Stage]:
    run = context.runs.open(run_id)
    parts: tuple[tuple[str, object, tuple[StageName, ...]], ...] = (
        ("Each member reads the pool alone", run.shortlist.get(), ("evaluate", "close_reading", "shortlist")),
        ("The shortlist is grouped into threads", run.threads.get(), ("threads",)),
        ("The panel debates", run.challenge.get(), ("takes", "framing", "challenge")),
        ("A thesis is put to the panel", run.thesis.get(), ("thesis",)),
        ("The pieces are planned", run.plan.get(), ("picks",)),
        ("The issue is written and edited", run.edited_draft.get(), ("draft", "edit")),
        ("Every fact is checked", run.review.get(), ("review",)),
    )
    every = (context.runs.open(state.id) for state in revisions_of(context, run_id))
    ledger = [line for revision in every for line in revision.answers().ledger.values()]
    reached = max((place for place, (_, result, _) in enumerate(parts) if result), default=-1)
    return [
        Stage(name, place <= reached, sum((line.usage for line in ledger if line.stage in paid_as), Usage()))
        for place, (name, _, paid_as) in enumerate(parts)
    ]
