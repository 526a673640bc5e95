"""After the members have read: who was absent, and whether enough of them spoke for the run to go on."""

from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.errors import MastheadError, Stopped
from masthead.domain.inquiry import WHOLE_RECORD
from masthead.domain.verdicts import Absence, has_quorum
from masthead.steps.newsroom import Newsroom


@dataclass(frozen=True)
class Failure:
    """A member's branch that ended in an error."""

    member: str
    cause: str
    fatal: bool  # a rejected key or a spent budget is no one member's absence


def roll_call(room: Newsroom, run_id: str, failed: Sequence[Failure]) -> str:
    if fatal := [failure.cause for failure in failed if failure.fatal]:
        raise Stopped(fatal[0])
    failures = {failure.member: failure.cause.removesuffix(" Run again to resume.") for failure in failed}
    dossier = room.runs.dossier(run_id)
    if dossier.shortlist.get():  # resumed, or a revision: nobody was asked about a story that the curator has added
        return "The verdicts are already in."
    panel = dossier.run.panel
    subjects = dossier.sources if dossier.run.kind == "week" else [WHOLE_RECORD]
    expected = {f"{judge.id}#{subject}" for judge in panel.judges for subject in subjects}
    given = {key for shelf in (dossier.verdicts, dossier.positions) for key, _ in shelf.items()}
    absences = dict(dossier.absences.items())
    for key in given & absences.keys():
        dossier.absences.delete(key)  # made good on a later attempt
    for key in sorted(expected - given - absences.keys()):
        member, source = key.split("#")
        absences[key] = Absence(article=source, member=member, reason=failures.get(member, "no reply"))
        dossier.absences.put(absences[key], key)
    if cause := failures.get(panel.moderator.id):
        dossier.note_default("evaluate", "Where the moderator named no theme, a story's pillar stands in.", cause)

    count = f"{len(given):,} of {len(expected):,} verdicts"
    missing = [absences[key] for key in sorted(expected - given)]
    if not has_quorum(len(given), len(expected)):
        cause = next(iter(failures.values()), missing[0].reason).rstrip(".")
        raise MastheadError(f"Only {count} were given, and a run needs two thirds: {cause}. Run again to resume.")
    names = ", ".join(dict.fromkeys(panel.member(absence.member).name for absence in missing))
    return f"{count} are in" + (f"; some are missing from {names}." if names else ".")
