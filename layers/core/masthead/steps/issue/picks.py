"""The moderator chooses what runs; code holds the choice to the curator's marks and the caps."""

from collections.abc import Mapping, Sequence

from masthead.domain.curation.revisions import MARKED_DOWN
from masthead.domain.debate.disputes import evicted
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.issue.picks import column_choices, running_order
from masthead.domain.issue.plan import DROPPED, NoteReply, Pick, Plan, PlannedPiece
from masthead.domain.panel.sections import DEEP_DIVE, READING_STACK
from masthead.domain.runs.run import Source
from masthead.domain.values import counted
from masthead.prompts.issue.piece import ChoosePicks, Selection
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage
from masthead.store.runs import RunStore

_NO_CHOICE = Selection(picks=[], columns=[], notes=[], subject="", preview="")


def choose_picks(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "picks")
    result = stage.run_store.plan.once(lambda: _picks(stage))
    return f"{counted(len(result.picks), 'pick')} and {counted(len(result.columns), 'column')} are chosen."


def standing_stories(run_store: RunStore) -> tuple[list[Source], dict[str, str]]:
    """The shortlisted stories that may still run, best first, and why each of the others may not."""
    directions = run_store.run.directions
    sources = run_store.shortlisted()
    wanted = {source.id for source in sources.values() if source.mark.up or source.id in directions.added}
    verdicts = run_store.verdicts_on(sources)
    skipped = {a for a in sources if a not in wanted and all(verdict.act == "SKIP" for verdict in verdicts[a])}
    lost = evicted(run_store.challenge.need().contests, wanted | set(run_store.takes.need().locked))
    out = (
        dict.fromkeys(skipped, "No member thought it worth running.")
        | dict.fromkeys(lost, "Its backer withdrew against a standing objection.")
        | {source.id: MARKED_DOWN for source in sources.values() if source.mark.down and source.id not in wanted}
        | dict.fromkeys(directions.dropped, DROPPED)
    )
    return [source for source in sources.values() if source.id not in out], out


def _picks(stage: Stage) -> Plan:
    run, run_store = stage.run, stage.run_store
    candidates, out = standing_stories(run_store)
    by_id = {source.id: source for source in candidates}
    verdicts = run_store.verdicts_on(by_id)
    choice = _selection(stage, candidates, verdicts) if candidates else _NO_CHOICE

    reasons = {pick.article: pick.reason for pick in choice.picks if pick.article in by_id}
    preferred = [by_id[a] for a in dict.fromkeys((*reasons, *by_id))]
    chosen, passed_over = running_order(preferred, run_store.survey(), run)
    picks = tuple(
        Pick(
            article=article,
            section=DEEP_DIVE if place < run.panel.rules.deep_dives else READING_STACK,
            reason=reasons.get(article, ""),
        )
        for place, article in enumerate(chosen)
    )
    columns = _columns(stage, choice, list(by_id), chosen, verdicts)
    printed = {pick.article for pick in picks + columns}
    answers = {note.article: note for note in choice.notes}
    return Plan(
        pieces=tuple(PlannedPiece.of(run.panel.section(p.section), [p.article], p.reason) for p in picks + columns),
        dropped=run.directions.dropped,
        left_out={article: why for article, why in sorted((out | passed_over).items()) if article not in printed},
        notes=tuple(
            NoteReply(article=source.id, followed=answer.followed, reason=answer.reason)
            if (answer := answers.get(source.id))
            else NoteReply(article=source.id, followed=False, reason="The moderator gave no answer to this note.")
            for source in candidates
            if source.mark.note
        ),
    )


def _selection(stage: Stage, candidates: Sequence[Source], verdicts: Mapping[str, Sequence[Verdict]]) -> Selection:
    run_store = stage.run_store
    thesis, base = run_store.thesis.need().thesis, run_store.base.get()
    order = [f"{s.articles[0]} ({s.kind})" for s in base.draft.sections if s.is_story] if base else []
    reply = stage.asker.answer(
        ChoosePicks(
            panel=stage.panel,
            member=stage.panel.moderator,
            run=stage.run,
            thesis=thesis.text if thesis else None,
            candidates=candidates,
            verdicts=verdicts,
            takes=run_store.takes.need(),
            survey=run_store.survey(),
            contests=run_store.challenge.need().contests,
            current=", ".join(order),
        )
    )
    if not isinstance(reply, Missing) and any(pick.article in verdicts for pick in reply.picks):
        return reply
    missing = reply if isinstance(reply, Missing) else Missing("the reply named no shortlisted story")
    stage.default("The picks follow the shortlist's order.", missing)
    return _NO_CHOICE


def _columns(
    stage: Stage,
    choice: Selection,
    candidates: list[str],
    picks: Sequence[str],
    verdicts: Mapping[str, Sequence[Verdict]],
) -> tuple[Pick, ...]:
    columns = []
    for column in stage.panel.columns:
        if allowed := column_choices(column.member, candidates, picks, verdicts):
            wish = next((c for c in choice.columns if c.column == column.key and c.article in allowed), None)
            article = wish.article if wish else allowed[0]
            columns.append(Pick(article=article, section=column.key, reason=wish.reason if wish else ""))
            candidates = [other for other in candidates if other != article]
    return tuple(columns)
