"""What a question needs that a week does not: its freeze, the members' own answers, and their conflicts.

The challenge, the thesis, the review and the record are the week's own.
"""

import datetime as dt
from collections.abc import Sequence

from masthead.domain.articles.documents import Document, existing
from masthead.domain.ask import answers as inquiry
from masthead.domain.ask.answers import WHOLE_RECORD, MemberAnswer
from masthead.domain.curation.marks import NOTE_LIMIT
from masthead.domain.debate.disputes import Framing
from masthead.domain.errors import MastheadError
from masthead.domain.evaluation.verdicts import Absence, calibrate
from masthead.domain.evidence.checks import check_fact
from masthead.domain.issue.draft import Draft, numbered
from masthead.domain.issue.sections import split_section, thesis_section
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Member, Panel
from masthead.domain.runs.pool import Pool
from masthead.domain.runs.run import Run, RunState, Source, View
from masthead.domain.values import counted, fingerprint
from masthead.prompts.ask.answer import AnswerAlone, FindConflicts
from masthead.prompts.fencing import numbered as as_prompted
from masthead.prompts.question import percentage
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.freeze import freeze
from masthead.steps.runs.stage import Stage

RECORD_LIMIT = 300_000  # characters: with the debate, inside a 200,000-token context even when they are figures
MOST_CLAIMS = 8


def freeze_question(
    context: Context,
    panel: Panel,
    models: Models,
    question: str,
    documents: Sequence[Document],
    view: View | None,
    today: dt.date,
    fresh: bool = False,
) -> RunState:
    """The same question on the same documents is the same run, so asking again resumes it."""
    _refuse_unworkable(question, documents, view)
    hashes = list(dict.fromkeys(document.hash for document in documents))
    asked = fingerprint(
        question, repr(view), panel.model_dump_json(), models.model_dump_json(), *sorted(hashes), length=10
    )
    prefix = f"ask-{panel.id}-{asked}-"
    latest = max(context.runs.states.values(prefix), key=lambda state: state.counter, default=None)
    if latest and not fresh:
        return latest
    counter, now = latest.counter + 1 if latest else 1, context.now()
    run = Run(id=f"{prefix}{counter}", kind="ask", date=today, question=question, panel=panel, models=models, view=view)
    state = RunState(id=run.id, kind="ask", panel=panel.id, date=today, counter=counter, cutoff=now, frozen_at=now)
    sources = [
        Source(id=d.hash[:12], document=context.documents.put(d), title=d.title, publisher=d.publisher, url=d.url)
        for d in documents
    ]
    return freeze(context, run, state, Pool(sources, {}))


def answer_alone(stage: Stage, member: Member) -> str:
    run_store = stage.run_store
    if member.role == "moderator":
        return f"{member.name} waits for the answers."
    key = f"{member.id}#{WHOLE_RECORD}"
    if run_store.positions.get(key) or run_store.framing.get():
        return f"{member.name} has already read the documents."
    evidence = run_store.debated_evidence()
    reply = stage.asker.answer(
        AnswerAlone(
            panel=stage.panel, member=member, question=stage.run.question, evidence=evidence, view=stage.run.view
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


def frame_conflicts(stage: Stage) -> Framing:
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


def report(stage: Stage) -> Draft:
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
    )
    return numbered(Draft(sections=sections, no_conclusion=thesis.no_conclusion))


def _refuse_unworkable(question: str, documents: Sequence[Document], view: View | None) -> None:
    if not question.strip():
        raise MastheadError("The question is empty. Give one with --question.")
    if max(len(question), len(view.text) if view else 0) > NOTE_LIMIT:
        raise MastheadError(f"A question or a view may have {NOTE_LIMIT:,} characters. Put the rest in a file.")
    sizes = {document.hash: (len(as_prompted(document)), document.publisher) for document in documents}
    if (size := sum(length for length, _ in sizes.values())) > RECORD_LIMIT:
        raise MastheadError(
            f"The documents come to {size:,} characters, and a model can be given {RECORD_LIMIT:,}. "
            f"Leave some out, or cut down the largest, {max(sizes.values())[1]}."
        )
