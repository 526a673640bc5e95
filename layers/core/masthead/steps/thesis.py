"""Round 3: the moderator proposes a thesis, each member answers it alone, and the moderator refines it once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from masthead.domain.documents import Evidence
from masthead.domain.inquiry import WHOLE_RECORD
from masthead.domain.panel import Member
from masthead.domain.thesis import Claim, Response, ThesisRound
from masthead.prompts.concluding import ProposeThesis, Respond
from masthead.steps.asking import Missing
from masthead.steps.newsroom import Newsroom
from masthead.steps.picks import standing_stories
from masthead.steps.sitting import Sitting
from masthead.store.runs import Dossier


@dataclass(frozen=True)
class _FirstView:
    """What a member said alone, of one story or of a whole question."""

    member: str
    about: str
    title: str
    said: str
    angle: str  # what the moderator is shown of it


def thesis(room: Newsroom, run_id: str) -> str:
    sitting = Sitting(room, run_id, "thesis")
    result = sitting.dossier.thesis.once(lambda: _round(sitting))
    if sitting.run.view:
        return "Your own view stands in place of a thesis."
    if sitting.run.parent and not sitting.run.directions.instruction:
        return "Round 3 is not held again."
    if result.thesis is None:
        return f"Round 3 reached no thesis. {result.no_conclusion}"
    against = sum(response.stance == "push_back" for response in result.responses)
    return f"Round 3 has a thesis; {against} of {len(result.responses)} members pushed back."


def _round(sitting: Sitting) -> ThesisRound:
    run, dossier, panel = sitting.run, sitting.dossier, sitting.panel
    base = dossier.base.get()
    current = base.thesis if base else None
    if base and base.sections("thesis")[0].has_curators_words:
        return sitting.parent().thesis.need().model_copy(update={"thesis": current})
    if run.view:
        return ThesisRound(thesis=Claim(text=run.view.text))
    evidence, views = _week_so_far(dossier) if run.kind == "week" else _question_so_far(dossier)
    if len({document.publisher for document in evidence.values()}) < run.publishers_for_thesis:
        return ThesisRound(no_conclusion="A thesis needs stories from two publishers, and this week has fewer.")
    question = ProposeThesis(
        panel=panel,
        member=panel.moderator,
        run=run,
        evidence=evidence,
        contests=dossier.challenge.need().contests,
        angles=[(view.about, view.angle) for view in views if view.angle],
        current=current.text if current else "",
    )
    first = sitting.asker.answer(question)
    if current and (isinstance(first, Missing) or question.claim(first).text == current.text):
        return sitting.parent().thesis.need().model_copy(update={"thesis": current})
    if isinstance(first, Missing):
        sitting.default("There is no thesis.", first)
        declined = "A thesis is an opinion, and no language model took part to write one."
        return ThesisRound(
            no_conclusion=declined if first.declined else "No thesis was found that the sources support."
        )

    proposed = question.claim(first)
    answers = sitting.asker.each(lambda m: _response(sitting, m, proposed, evidence, views), panel.judges, "Round 3")
    responses = tuple(response for response in answers if response)
    second = sitting.asker.answer(replace(question, proposed=proposed, responses=responses))
    if isinstance(second, Missing):
        sitting.default("The thesis stands as it was proposed.", second)
        return _concluded(proposed, proposed, responses, strongest=0)
    return _concluded(proposed, question.claim(second), responses, second.strongest_objection)


def _week_so_far(dossier: Dossier) -> tuple[Evidence, list[_FirstView]]:
    evidence = dossier.evidence(source.id for source in standing_stories(dossier)[0])
    verdicts = dossier.verdicts_on(evidence)
    return evidence, [
        _FirstView(verdict.member, article, document.title, verdict.assessment, verdict.angle if verdict.backs else "")
        for article, document in evidence.items()
        for verdict in verdicts[article]
    ]


def _question_so_far(dossier: Dossier) -> tuple[Evidence, list[_FirstView]]:
    said = {position.member: position.side.first_position for position in dossier.positions.values()}
    views = [_FirstView(member, WHOLE_RECORD, "Your answer", words, words) for member, words in said.items()]
    return dossier.debated_evidence(), views


def _concluded(proposed: Claim, refined: Claim, responses: tuple[Response, ...], strongest: int) -> ThesisRound:
    """The moderator may choose among the objections, but not bury them all."""
    objections = {number: r for number, r in enumerate(responses, 1) if r.stance == "push_back"}
    objection = objections.get(strongest) or next(iter(objections.values()), None)
    return ThesisRound(proposed=proposed, responses=responses, thesis=refined, objection=objection)


def _response(
    sitting: Sitting, member: Member, claim: Claim, evidence: Evidence, views: Sequence[_FirstView]
) -> Response | None:
    own = [(view.title, view.said) for view in views if view.member == member.id]
    reply = sitting.asker.answer(
        Respond(
            panel=sitting.panel,
            member=member,
            question=sitting.run.question,
            thesis=claim,
            evidence=evidence,
            own_views=own,
        )
    )
    if isinstance(reply, Missing):
        sitting.default(f"{member.name} is counted neither for nor against the thesis.", reply)
        return None
    flags = sitting.flags(reply.point, evidence.values())
    return Response(member=member.id, stance=reply.stance, point=reply.point, wrong_if=reply.wrong_if, flags=flags)
