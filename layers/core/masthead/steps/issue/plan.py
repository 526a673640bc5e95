"""Plan: the moderator chooses the pieces, and code holds the choice to the curator's marks and the caps."""

from collections.abc import Iterator

from masthead.domain.curation.revisions import MARKED_DOWN
from masthead.domain.debate.disputes import evicted
from masthead.domain.issue.choosing import NO_ROOM, Candidates, RunningOrder, usual_order
from masthead.domain.issue.plan import DROPPED, NoteReply, Plan
from masthead.domain.runs.run import Source
from masthead.domain.values import counted
from masthead.prompts.issue.plan import IssuePlan, PlanIssue
from masthead.prompts.question import one_sentence
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage
from masthead.store.runs import RunStore

_NO_PLAN = IssuePlan(pieces=[], left_out=[], notes=[])


def plan(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "picks")
    result = stage.run_store.plan.once(lambda: _plan(stage))
    return (
        f"The plan has {counted(len(result.pieces), 'piece')}, on {counted(len(result.articles), 'story', 'stories')}."
    )


def standing_stories(run_store: RunStore) -> tuple[list[Source], dict[str, str]]:
    """The shortlisted stories that may still run, best first, and why each of the others may not."""
    directions, sources = run_store.run.directions, run_store.shortlisted()
    wanted = {source.id for source in sources.values() if source.mark.up or source.id in directions.added}
    lost = evicted(run_store.challenge.need().contests, wanted | set(run_store.takes.need().locked))
    out = (
        dict.fromkeys(lost, "Its backer withdrew against a standing objection.")
        | {source.id: MARKED_DOWN for source in sources.values() if source.mark.down and source.id not in wanted}
        | dict.fromkeys(directions.dropped, DROPPED)
    )
    return [source for source in sources.values() if source.id not in out], out


def _plan(stage: Stage) -> Plan:
    run, run_store = stage.run, stage.run_store
    standing, out = standing_stories(run_store)
    sources = {source.id: source for source in standing}
    order, reply = _ordered(stage, Candidates(sources, run_store.verdicts_on(sources), run_store.survey(), run))
    explained = {each.article: one_sentence(each.reason) for each in reply.left_out if each.article in sources}
    why = dict.fromkeys(sources, NO_ROOM) | explained | order.left_out | out
    return Plan(
        pieces=tuple(order.pieces),
        dropped=run.directions.dropped,
        left_out={article: reason for article, reason in sorted(why.items()) if article not in order.articles},
        notes=tuple(_note_replies(standing, reply)),
    )


def _ordered(stage: Stage, candidates: Candidates) -> tuple[RunningOrder, IssuePlan]:
    run_store, base = stage.run_store, stage.run_store.base.get()
    threads = run_store.threads.need().covering(candidates.sources)
    if not candidates.sources:
        return RunningOrder(candidates), _NO_PLAN
    read = [section for section in base.draft.sections if section.is_story] if base else []
    question = PlanIssue(
        panel=stage.panel,
        member=stage.panel.moderator,
        run=stage.run,
        candidates=candidates,
        evidence=run_store.readable_evidence(candidates.sources),
        threads=threads,
        takes=run_store.takes.need().takes,
        contests=run_store.challenge.need().contests,
        thesis=run_store.thesis.need().thesis,
        current="\n".join(
            f"{piece.key or piece.kind}: {', '.join(piece.articles)}. {piece.headline}" for piece in read
        ),
    )
    reply = stage.asker.answer(question)
    if not isinstance(reply, Missing) and (order := question.order(reply)).pieces:
        return order, reply
    missing = reply if isinstance(reply, Missing) else Missing("the reply planned no piece that could run")
    stage.default("The pieces follow the order of the threads.", missing)
    return usual_order(threads, candidates), _NO_PLAN


def _note_replies(sources: list[Source], reply: IssuePlan) -> Iterator[NoteReply]:
    answers = {note.article: note for note in reply.notes}
    for source in sources:
        if source.mark.note and (answer := answers.get(source.id)):
            yield NoteReply(article=source.id, followed=answer.followed, reason=one_sentence(answer.reason))
        elif source.mark.note:
            yield NoteReply(article=source.id, followed=False, reason="The moderator gave no answer to this note.")
