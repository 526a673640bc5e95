"""Round 2 opens: the moderator words each dispute as one proposition."""

from masthead.domain.debate.agenda import agenda
from masthead.domain.debate.disputes import Caveat, Dispute, Framing
from masthead.domain.values import counted
from masthead.prompts.debate.disputes import FrameDisputes
from masthead.steps.ask.answers import frame_conflicts
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage


def frame(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "framing")
    framing = _frame_the_week if stage.run.kind == "week" else frame_conflicts
    disputes = stage.run_store.framing.once(lambda: framing(stage)).disputes
    assigned = sum(dispute.origin == "assigned" for dispute in disputes)
    return f"{counted(len(disputes), 'dispute')} framed, {assigned} of them assigned."


def _frame_the_week(stage: Stage) -> Framing:
    run_store, panel = stage.run_store, stage.panel
    sources, survey = run_store.shortlisted(), run_store.survey()
    verdicts = run_store.verdicts_on(sources)
    candidates = agenda(sources, verdicts, run_store.takes.need(), survey, panel)
    if not candidates:
        return Framing()
    question = FrameDisputes(
        panel=panel,
        member=panel.moderator,
        candidates=candidates,
        evidence=run_store.evidence(sources),
        verdicts=verdicts,
        survey=survey,
    )
    reply = stage.asker.answer(question)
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
        stage.default("A dispute that the moderator did not word is about whether the story makes its case.", missing)
    return Framing(disputes=tuple(disputes), caveats=tuple(caveats))
