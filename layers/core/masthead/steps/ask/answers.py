"""What a question needs that a week does not: the members' own answers, their conflicts, and a report.

The challenge, the thesis, the review and the record are the week's own.
"""

from masthead.domain.articles.documents import existing
from masthead.domain.ask import answers as inquiry
from masthead.domain.ask.answers import WHOLE_RECORD, MemberAnswer
from masthead.domain.debate.disputes import Framing
from masthead.domain.evaluation.verdicts import Absence, calibrate
from masthead.domain.evidence.checks import check_fact
from masthead.domain.issue.draft import Draft, Section, numbered
from masthead.domain.issue.front import thesis_section
from masthead.domain.issue.sections import split_section
from masthead.domain.values import counted
from masthead.prompts.ask.answer import AnswerAlone, FindConflicts
from masthead.prompts.ask.next_steps import ProposeNextSteps
from masthead.prompts.question import percentage
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage

MOST_CLAIMS = 8


def answer_alone(context: Context, run_id: str, member_id: str) -> str:
    stage = Stage(context, run_id, "evaluate")
    run, run_store, member = stage.run, stage.run_store, stage.panel.member(member_id)
    if member.role == "moderator":
        return f"{member.name} waits for the answers."
    key = f"{member.id}#{WHOLE_RECORD}"
    if run_store.positions.get(key) or run_store.framing.get():
        return f"{member.name} has already read the documents."
    evidence = run_store.debated_evidence()
    reply = stage.asker.answer(
        AnswerAlone(
            panel=stage.panel,
            member=member,
            question=run.question,
            evidence=evidence,
            view=run.view,
            earlier=run.earlier,
        )
    )
    if isinstance(reply, Missing):
        run_store.absences.put(Absence(article=WHOLE_RECORD, member=member.id, reason=reply.reason), key)
        return f"{member.name} gave no answer."

    claims = tuple(claim for line in reply.claims if (claim := line.sentence(evidence)))[:MOST_CLAIMS]
    written = (claim for claim in claims if claim.kind == "fact" and claim.author == "model")
    flags = stage.flags(reply.answer, evidence.values())
    flags += tuple(flag for claim in written for flag in check_fact(claim.text, claim.citations, evidence))
    cited = existing((citation for claim in claims for citation in claim.citations), evidence)
    stated = percentage(reply.confidence)
    position = MemberAnswer(
        member=member.id,
        answer=reply.answer,
        claims=claims,
        stated_confidence=stated,
        confidence=calibrate(stated, len(cited), flags, stage.panel.rules),
        on_view=reply.on_view if stage.run.view else "none",
        from_experience=reply.from_experience,
        flags=flags,
    )
    run_store.positions.put(position, key)
    return f"{member.name} answered, with {counted(len(claims), 'claim')}."


def frame_conflicts(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "framing")
    return f"{counted(len(stage.run_store.framing.once(lambda: _conflicts(stage)).disputes), 'dispute')} to hear."


def draft_report(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "draft")
    return f"The report has {counted(len(stage.run_store.draft.once(lambda: _report(stage)).sentences), 'sentence')}."


def finish_report(context: Context, run_id: str) -> str:
    context.runs.change(run_id, status="finished", error="")
    return f"The run {run_id} is finished."


def _conflicts(stage: Stage) -> Framing:
    run, panel = stage.run, stage.panel
    positions, evidence = stage.run_store.positions.values(), stage.run_store.debated_evidence()
    disputes = inquiry.against_the_view(run.view.text, positions, evidence) if run.view else []
    if len(positions) > 1:
        question = FindConflicts(
            panel=panel, member=panel.moderator, question=run.question, positions=positions, evidence=evidence
        )
        if isinstance(reply := stage.asker.answer(question), Missing):
            stage.default("No conflicts between the members were looked for.", reply)
        else:
            disputes += question.disputes(reply)
    return Framing(disputes=tuple(disputes[: panel.rules.disputes]))


def _report(stage: Stage) -> Draft:
    """The members' own words, set in order by code. No model merges them, so none can split a difference."""
    run_store, view = stage.run_store, stage.run.view
    thesis, contests, evidence = (
        run_store.thesis.need(),
        run_store.challenge.need().contests,
        run_store.debated_evidence(),
    )
    sections = (
        inquiry.view_section(view.text, contests, evidence) if view else thesis_section(thesis, evidence),
        *(split_section(number, contest, evidence) for number, contest in enumerate(contests)),
        *(inquiry.findings_section(p, stage.panel, contests, evidence) for p in run_store.positions.values()),
        *_next_steps(stage, thesis.thesis.text if thesis.thesis else ""),
    )
    return numbered(Draft(sections=sections, no_conclusion=thesis.no_conclusion))


def _next_steps(stage: Stage, conclusion: str) -> list[Section]:
    question = ProposeNextSteps(
        panel=stage.panel,
        member=stage.panel.moderator,
        run=stage.run,
        evidence=stage.run_store.debated_evidence(),
        positions=stage.run_store.positions.values(),
        contests=stage.run_store.challenge.need().contests,
        conclusion=conclusion,
    )
    if isinstance(reply := stage.asker.answer(question), Missing):
        stage.default("The report has no next steps.", reply)
        return []
    return question.sections(reply)
