"""The moderator chooses what runs; code holds the choice to the curator's marks and the caps."""

from collections.abc import Mapping, Sequence

from masthead.domain.disputes import evicted
from masthead.domain.picks import DEEP_DIVE, READING_STACK, NoteReply, Pick, Picks, column_choices, running_order
from masthead.domain.revisions import DROPPED, MARKED_DOWN
from masthead.domain.run import Source
from masthead.domain.values import counted
from masthead.domain.verdicts import Verdict
from masthead.prompts.writing import ChoosePicks, Selection
from masthead.steps.asking import Missing
from masthead.steps.newsroom import Newsroom
from masthead.steps.sitting import Sitting
from masthead.store.runs import Dossier

_NO_CHOICE = Selection(picks=[], columns=[], notes=[], subject="", preview="")


def choose_picks(room: Newsroom, run_id: str) -> str:
    sitting = Sitting(room, run_id, "picks")
    result = sitting.dossier.picks.once(lambda: _picks(sitting))
    return f"{counted(len(result.picks), 'pick')} and {counted(len(result.columns), 'column')} are chosen."


def standing_stories(dossier: Dossier) -> tuple[list[Source], dict[str, str]]:
    """The shortlisted stories that may still run, best first, and why each of the others may not."""
    directions = dossier.run.directions
    sources = dossier.shortlisted()
    wanted = {source.id for source in sources.values() if source.mark.up or source.id in directions.added}
    verdicts = dossier.verdicts_on(sources)
    skipped = {a for a in sources if a not in wanted and all(verdict.act == "SKIP" for verdict in verdicts[a])}
    lost = evicted(dossier.challenge.need().contests, wanted | set(dossier.takes.need().locked))
    out = (
        dict.fromkeys(skipped, "No member thought it worth running.")
        | dict.fromkeys(lost, "Its backer withdrew against a standing objection.")
        | {source.id: MARKED_DOWN for source in sources.values() if source.mark.down and source.id not in wanted}
        | dict.fromkeys(directions.dropped, DROPPED)
    )
    return [source for source in sources.values() if source.id not in out], out


def _picks(sitting: Sitting) -> Picks:
    run, dossier = sitting.run, sitting.dossier
    candidates, out = standing_stories(dossier)
    by_id = {source.id: source for source in candidates}
    verdicts = dossier.verdicts_on(by_id)
    choice = _selection(sitting, candidates, verdicts) if candidates else _NO_CHOICE

    reasons = {pick.article: pick.reason for pick in choice.picks if pick.article in by_id}
    preferred = [by_id[a] for a in dict.fromkeys((*reasons, *by_id))]
    chosen, passed_over = running_order(preferred, dossier.survey(), run)
    picks = tuple(
        Pick(
            article=article,
            section=DEEP_DIVE if place < run.panel.rules.deep_dives else READING_STACK,
            reason=reasons.get(article, ""),
        )
        for place, article in enumerate(chosen)
    )
    columns = _columns(sitting, choice, list(by_id), chosen, verdicts)
    printed = {pick.article for pick in picks + columns}
    answers = {note.article: note for note in choice.notes}
    return Picks(
        picks=picks,
        columns=columns,
        left_out={article: why for article, why in sorted((out | passed_over).items()) if article not in printed},
        notes=tuple(
            NoteReply(article=source.id, followed=answer.followed, reason=answer.reason)
            if (answer := answers.get(source.id))
            else NoteReply(article=source.id, followed=False, reason="The moderator gave no answer to this note.")
            for source in candidates
            if source.mark.note
        ),
        subject=choice.subject,
        preview=choice.preview,
    )


def _selection(sitting: Sitting, candidates: Sequence[Source], verdicts: Mapping[str, Sequence[Verdict]]) -> Selection:
    dossier = sitting.dossier
    thesis, base = dossier.thesis.need().thesis, dossier.base.get()
    order = [f"{s.articles[0]} ({s.kind})" for s in base.draft.sections if s.is_story] if base else []
    reply = sitting.asker.answer(
        ChoosePicks(
            panel=sitting.panel,
            member=sitting.panel.moderator,
            run=sitting.run,
            thesis=thesis.text if thesis else None,
            candidates=candidates,
            verdicts=verdicts,
            takes=dossier.takes.need(),
            survey=dossier.survey(),
            contests=dossier.challenge.need().contests,
            current=", ".join(order),
        )
    )
    if not isinstance(reply, Missing) and any(pick.article in verdicts for pick in reply.picks):
        return reply
    missing = reply if isinstance(reply, Missing) else Missing("the reply named no shortlisted story")
    sitting.default("The picks follow the shortlist's order.", missing)
    return _NO_CHOICE


def _columns(
    sitting: Sitting,
    choice: Selection,
    candidates: list[str],
    picks: Sequence[str],
    verdicts: Mapping[str, Sequence[Verdict]],
) -> tuple[Pick, ...]:
    columns = []
    for column in sitting.panel.columns:
        if allowed := column_choices(column.member, candidates, picks, verdicts):
            wish = next((c for c in choice.columns if c.column == column.key and c.article in allowed), None)
            article = wish.article if wish else allowed[0]
            columns.append(Pick(article=article, section=column.key, reason=wish.reason if wish else ""))
            candidates = [other for other in candidates if other != article]
    return tuple(columns)
