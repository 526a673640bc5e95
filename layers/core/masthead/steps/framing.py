"""Round 2 opens: the moderator words each dispute as one proposition."""

from masthead.domain.agenda import agenda
from masthead.domain.disputes import Caveat, Dispute, Framing
from masthead.domain.values import counted
from masthead.prompts.debating import FrameDisputes
from masthead.steps.asking import Missing
from masthead.steps.inquiry import frame_conflicts
from masthead.steps.newsroom import Newsroom
from masthead.steps.sitting import Sitting


def frame(room: Newsroom, run_id: str) -> str:
    sitting = Sitting(room, run_id, "framing")
    framing = _frame_the_week if sitting.run.kind == "week" else frame_conflicts
    disputes = sitting.dossier.framing.once(lambda: framing(sitting)).disputes
    assigned = sum(dispute.origin == "assigned" for dispute in disputes)
    return f"{counted(len(disputes), 'dispute')} framed, {assigned} of them assigned."


def _frame_the_week(sitting: Sitting) -> Framing:
    dossier, panel = sitting.dossier, sitting.panel
    sources, survey = dossier.shortlisted(), dossier.survey()
    verdicts = dossier.verdicts_on(sources)
    candidates = agenda(sources, verdicts, dossier.takes.need(), survey, panel)
    if not candidates:
        return Framing()
    question = FrameDisputes(
        panel=panel,
        member=panel.moderator,
        candidates=candidates,
        evidence=dossier.evidence(sources),
        verdicts=verdicts,
        survey=survey,
    )
    reply = sitting.asker.answer(question)
    frames = {} if isinstance(reply, Missing) else question.usable(reply)

    disputes: list[Dispute] = []
    caveats: list[Caveat] = []
    for number, candidate in enumerate(candidates, 1):
        framed = frames.get(number)
        if framed and framed.both_can_be_true and candidate.origin != "assigned":
            caveats += [Caveat(articles=candidate.articles, text=framed.caveat)] * bool(framed.caveat)
        elif len(disputes) < panel.rules.disputes:
            worded = {"proposition": " ".join(framed.proposition.split()), "framed": True} if framed else {}
            disputes.append(candidate.model_copy(update=worded))
    if not all(dispute.framed for dispute in disputes):
        missing = reply if isinstance(reply, Missing) else Missing("no usable proposition was given")
        sitting.default("A dispute that the moderator did not word is about whether the story makes its case.", missing)
    return Framing(disputes=tuple(disputes), caveats=tuple(caveats))
