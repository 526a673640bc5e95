"""What a question needs that a week does not: its freeze, the members' own answers, and their conflicts.

The challenge, the thesis, the review and the record are the week's own.
"""

import datetime as dt
from collections.abc import Sequence

from masthead.domain import inquiry
from masthead.domain.disputes import Framing
from masthead.domain.documents import Document, existing
from masthead.domain.draft import Draft, numbered
from masthead.domain.errors import MastheadError
from masthead.domain.grounding import check_fact
from masthead.domain.inquiry import WHOLE_RECORD, Position
from masthead.domain.marks import NOTE_LIMIT
from masthead.domain.models import Cast
from masthead.domain.panel import Member, Panel
from masthead.domain.pool import Pool
from masthead.domain.run import Run, RunState, Source, View
from masthead.domain.sections import split_section, thesis_section
from masthead.domain.values import counted, digest
from masthead.domain.verdicts import Absence, calibrate
from masthead.prompts.fencing import numbered as as_prompted
from masthead.prompts.inquiring import AnswerAlone, FindConflicts
from masthead.prompts.question import percentage
from masthead.steps.asking import Missing
from masthead.steps.newsroom import Newsroom
from masthead.steps.prepare import freeze
from masthead.steps.sitting import Sitting

RECORD_LIMIT = 300_000  # characters: with the debate, inside a 200,000-token context even when they are figures
MOST_CLAIMS = 8


def freeze_question(
    room: Newsroom,
    panel: Panel,
    cast: Cast,
    question: str,
    documents: Sequence[Document],
    view: View | None,
    today: dt.date,
    fresh: bool = False,
) -> RunState:
    """The same question on the same documents is the same run, so asking again resumes it."""
    _refuse_unworkable(question, documents, view)
    hashes = list(dict.fromkeys(document.hash for document in documents))
    asked = digest(question, repr(view), panel.model_dump_json(), cast.model_dump_json(), *sorted(hashes), length=10)
    prefix = f"ask-{panel.id}-{asked}-"
    latest = max(room.runs.states.values(prefix), key=lambda state: state.counter, default=None)
    if latest and not fresh:
        return latest
    counter, now = latest.counter + 1 if latest else 1, room.now()
    run = Run(id=f"{prefix}{counter}", kind="ask", date=today, question=question, panel=panel, cast=cast, view=view)
    state = RunState(id=run.id, kind="ask", panel=panel.id, date=today, counter=counter, cutoff=now, frozen_at=now)
    sources = [
        Source(id=d.hash[:12], document=room.documents.put(d), title=d.title, publisher=d.publisher, url=d.url)
        for d in documents
    ]
    return freeze(room, run, state, Pool(sources, {}))


def answer_alone(sitting: Sitting, member: Member) -> str:
    dossier = sitting.dossier
    if member.role == "moderator":
        return f"{member.name} waits for the answers."
    key = f"{member.id}#{WHOLE_RECORD}"
    if dossier.positions.get(key) or dossier.framing.get():
        return f"{member.name} has already read the documents."
    evidence = dossier.debated_evidence()
    reply = sitting.asker.answer(
        AnswerAlone(
            panel=sitting.panel, member=member, question=sitting.run.question, evidence=evidence, view=sitting.run.view
        )
    )
    if isinstance(reply, Missing):
        dossier.absences.put(Absence(article=WHOLE_RECORD, member=member.id, reason=reply.reason), key)
        return f"{member.name} gave no answer."

    claims = tuple(claim for line in reply.claims if (claim := line.sentence(evidence)))[:MOST_CLAIMS]
    written = (claim for claim in claims if claim.kind == "fact" and claim.author == "model")
    flags = sitting.flags(reply.answer, evidence.values())
    flags += tuple(flag for claim in written for flag in check_fact(claim.text, claim.citations, evidence))
    cited = existing((citation for claim in claims for citation in claim.citations), evidence)
    stated = percentage(reply.confidence)
    position = Position(
        member=member.id,
        answer=reply.answer,
        claims=claims,
        stated_confidence=stated,
        confidence=calibrate(stated, len(cited), flags, sitting.panel.rules),
        on_view=reply.on_view if sitting.run.view else "none",
        from_experience=reply.from_experience,
        flags=flags,
    )
    dossier.positions.put(position, key)
    return f"{member.name} answered, with {counted(len(claims), 'claim')}."


def frame_conflicts(sitting: Sitting) -> Framing:
    run, panel = sitting.run, sitting.panel
    positions, evidence = sitting.dossier.positions.values(), sitting.dossier.debated_evidence()
    disputes = inquiry.against_the_view(run.view.text, positions, evidence) if run.view else []
    if len(positions) > 1:
        question = FindConflicts(
            panel=panel, member=panel.moderator, question=run.question, positions=positions, evidence=evidence
        )
        if isinstance(reply := sitting.asker.answer(question), Missing):
            sitting.default("No conflicts between the members were looked for.", reply)
        else:
            disputes += question.disputes(reply)
    return Framing(disputes=tuple(disputes[: panel.rules.disputes]))


def report(sitting: Sitting) -> Draft:
    """The members' own words, set in order by code. No model merges them, so none can split a difference."""
    dossier, view = sitting.dossier, sitting.run.view
    thesis, contests, evidence = dossier.thesis.need(), dossier.challenge.need().contests, dossier.debated_evidence()
    sections = (
        inquiry.view_section(view.text, contests, evidence) if view else thesis_section(thesis, evidence),
        *(split_section(number, contest, evidence) for number, contest in enumerate(contests)),
        *(inquiry.findings_section(p, sitting.panel, contests, evidence) for p in dossier.positions.values()),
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
