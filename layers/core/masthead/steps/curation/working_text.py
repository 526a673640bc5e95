"""An issue's working text: its current revision, with whatever the curator has typed since.

The working file and every tab of the desk save into it through one merge.
"""

from dataclasses import dataclass

from masthead import render
from masthead.domain.curation.edits import Conflict, SavedText, refuse_unworkable
from masthead.domain.curation.merge import merge
from masthead.domain.curation.paragraphs import bare, unwrapped
from masthead.domain.curation.same_paragraph import caught_up, conflicts_of, unsettled
from masthead.domain.runs.run import RunState
from masthead.steps.context import Context
from masthead.steps.curation.issues import current_revision


@dataclass(frozen=True)
class WorkingText:
    revision: RunState
    text: str
    unrevised: bool = False  # it has edits that no finished revision has taken
    conflicts: tuple[str, ...] = ()  # the curator's paragraphs that were kept, although changed or cut meanwhile
    unsettled: tuple[Conflict, ...] = ()  # those that still stand beside another version


def working_text(context: Context, run_id: str) -> WorkingText:
    """`run_id` may be any revision of the run."""
    revision = current_revision(context, run_id)
    return _carried(context, context.runs.saved_texts.get(revision.first_run), revision)


def has_saved_edits(context: Context, state: RunState) -> bool:
    return context.runs.saved_texts.get(state.first_run) is not None and working_text(context, state.id).unrevised


def save_text(context: Context, run_id: str, base: str, edited: str) -> WorkingText:
    """Take in what the curator did to `base`, which is the working text as they last had it."""
    return save_onto(context, current_revision(context, run_id), base, edited)


def save_onto(context: Context, revision: RunState, base: str, edited: str) -> WorkingText:
    refuse_unworkable(edited)
    ours = unwrapped(edited, base)
    conflicts: tuple[str, ...] = ()

    def saved(stored: SavedText | None) -> SavedText:
        nonlocal conflicts
        theirs = _carried(context, stored, revision)
        merged = merge(*caught_up(unwrapped(base, theirs.text), ours, theirs.text), theirs.text)
        refuse_unworkable(merged.text)
        conflicts = (*theirs.conflicts, *merged.conflicts)
        taken_by = stored.taken_by if stored and _is_awaiting(context, stored, revision) else None
        doubled = unsettled((*theirs.unsettled, *conflicts_of(merged.conflicts, ours, theirs.text)), merged.text)
        return SavedText(revision=revision.id, text=merged.text, taken_by=taken_by, conflicts=doubled)

    now = context.runs.saved_texts.update(saved, revision.first_run)
    unrevised = bare(now.text) != bare(text_of(context, revision.id))
    return WorkingText(revision, now.text, unrevised, conflicts, now.conflicts)


def hand_over(context: Context, parent: RunState, child_id: str) -> None:
    """Note that a revision began from the saved text. What is typed while it runs is merged when it finishes."""

    def taken(stored: SavedText | None) -> SavedText:
        working = _carried(context, stored, parent)
        return SavedText(revision=parent.id, text=working.text, taken_by=child_id, conflicts=working.unsettled)

    context.runs.saved_texts.update(taken, parent.first_run)


def text_of(context: Context, run_id: str) -> str:
    return render.issue_markdown(context.runs.open(run_id).record())


def _carried(context: Context, saved: SavedText | None, onto: RunState) -> WorkingText:
    """A revision's text, with the saved edits that no finished revision has taken."""
    printed = text_of(context, onto.id)
    if saved is None:
        return WorkingText(onto, printed)
    revision, text = saved.revision, saved.text
    conflicts: tuple[str, ...] = ()
    if saved.taken_by and _is_finished(context, saved.taken_by):
        edit = context.runs.open(saved.taken_by).edit.get()
        since = merge(edit.text if edit else text_of(context, revision), text, text_of(context, saved.taken_by))
        revision, text, conflicts = saved.taken_by, since.text, since.conflicts
    if revision != onto.id:
        moved = merge(text_of(context, revision), text, printed)
        text, conflicts = moved.text, (*conflicts, *moved.conflicts)
    return WorkingText(onto, text, bare(text) != bare(printed), conflicts, unsettled(saved.conflicts, text))


def _is_awaiting(context: Context, saved: SavedText, revision: RunState) -> bool:
    return saved.revision == revision.id and not (saved.taken_by and _is_finished(context, saved.taken_by))


def _is_finished(context: Context, run_id: str) -> bool:
    state = context.runs.states.get(run_id)
    return state is not None and state.status == "finished"
