"""After the members have read: who was absent, and whether enough of them spoke for the run to go on."""

from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.errors import MastheadError, Stopped
from masthead.domain.evaluation.verdicts import Absence, has_quorum
from masthead.steps.context import Context


@dataclass(frozen=True)
class Failure:
    """A member's branch that ended in an error."""

    member: str
    cause: str
    fatal: bool  # a rejected key or a spent budget is no one member's absence


def roll_call(context: Context, run_id: str, failed: Sequence[Failure]) -> str:
    if fatal := [failure.cause for failure in failed if failure.fatal]:
        raise Stopped(fatal[0])
    failures = {failure.member: failure.cause.removesuffix(" Run again to resume.") for failure in failed}
    run_store = context.runs.open(run_id)
    if run_store.shortlist.get():  # resumed, or a revision: nobody was asked about a story that the curator has added
        return "The verdicts are already in."
    panel = run_store.run.panel
    subjects = run_store.subjects()
    expected = {f"{judge.id}#{subject}" for judge in panel.judges for subject in subjects}
    given = run_store.answered()
    absences = dict(run_store.absences.items())
    for key in given & absences.keys():
        run_store.absences.delete(key)  # made good on a later attempt
    for key in sorted(expected - given - absences.keys()):
        member, source = key.split("#")
        absences[key] = Absence(article=source, member=member, reason=failures.get(member, "no reply"))
        run_store.absences.put(absences[key], key)
    if cause := failures.get(panel.moderator.id):
        run_store.note_default("evaluate", "Where the moderator named no theme, a story's pillar stands in.", cause)

    count = f"{len(given):,} of {len(expected):,} verdicts"
    missing = [absences[key] for key in sorted(expected - given)]
    if not has_quorum(len(given), len(expected)):
        cause = next(iter(failures.values()), missing[0].reason).rstrip(".")
        raise MastheadError(f"Only {count} were given, and a run needs two thirds: {cause}. Run again to resume.")
    names = ", ".join(dict.fromkeys(panel.member(absence.member).name for absence in missing))
    return f"{count} are in" + (f"; some are missing from {names}." if names else ".")
