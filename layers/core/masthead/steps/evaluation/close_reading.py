"""The close reading: every member reads again, on a stronger model, what could reach the shortlist."""

from dataclasses import replace

from masthead.domain.evaluation.contenders import Contenders, contenders
from masthead.domain.evaluation.verdicts import by_article
from masthead.domain.panel.panel import Member
from masthead.domain.values import counted
from masthead.steps.context import Context
from masthead.steps.evaluation.judging import judge
from masthead.steps.evaluation.shortlist import seated
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage
from masthead.store.runs import RunStore


def close_reading(context: Context, run_id: str) -> str:
    """One step for all the members, so that each story is written to the cache once."""
    run_store = context.runs.open(run_id)
    run = run_store.run
    readers = [member for member in run.panel.judges if run.models.reads_twice(member.id)]
    if not readers or run_store.shortlist.get():
        return "No close reading is needed."
    stage = Stage(replace(context, limits=context.limits.for_members(len(readers))), run_id, "close_reading")
    stories = run_store.contenders.once(lambda: _contenders(run_store)).articles
    readings = [(member, story) for member in readers for story in stories]
    stage.asker.each(lambda reading: _read_again(stage, *reading), readings, "Close reading")
    return f"{len(stories)} of {counted(len(run_store.sources), 'story', 'stories')} had a close reading."


def _contenders(run_store: RunStore) -> Contenders:
    sources, verdicts = run_store.sources, by_article(run_store.verdicts.values())
    return contenders(sources, verdicts, run_store.run.panel, seated(run_store, sources))


def _read_again(stage: Stage, member: Member, story: str) -> None:
    run_store, key = stage.run_store, f"{member.id}#{story}"
    first = run_store.verdicts.get(key)
    if first and first.close:
        return
    verdict = judge(stage, member, run_store.sources[story], close=True)
    if isinstance(verdict, Missing):
        stage.default("Where a close reading failed, the member's first verdict stands.", verdict)
        return
    if first:
        run_store.first_verdicts.put(first, key)
    else:
        run_store.absences.delete(key)
    run_store.verdicts.put(verdict, key)
