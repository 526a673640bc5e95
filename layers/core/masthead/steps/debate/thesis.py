"""Round 3: the moderator proposes a thesis, each member answers it alone, and the moderator refines it once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from masthead.domain.articles.documents import Evidence
from masthead.domain.ask.answers import WHOLE_RECORD
from masthead.domain.debate.thesis import Claim, Response, ThesisRound
from masthead.domain.debate.threads import Thread
from masthead.domain.issue.choosing import may_lead
from masthead.domain.panel.panel import Member
from masthead.domain.runs.pairs import paired_groups
from masthead.prompts.debate.thesis import ProposeThesis, Respond
from masthead.steps.context import Context
from masthead.steps.issue.plan import standing_stories
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage
from masthead.store.runs import RunStore

THREADS_READ = 3  # the most promising, besides those that were disputed


@dataclass(frozen=True)
class _FirstView:
    """What a member said alone, of one story or of a whole question."""

    member: str
    about: str
    title: str
    said: str
    angle: str  # what the moderator is shown of it


def thesis(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "thesis")
    result = stage.run_store.thesis.once(lambda: _round(stage))
    if stage.run.view:
        return "Your own view stands in place of a thesis."
    if stage.run.parent and not stage.run.directions.instruction:
        return "Round 3 is not held again."
    if result.thesis is None:
        return f"Round 3 reached no thesis. {result.no_conclusion}"
    against = sum(response.stance == "push_back" for response in result.responses)
    return f"Round 3 has a thesis; {against} of {len(result.responses)} members pushed back."


def _round(stage: Stage) -> ThesisRound:
    run, run_store, panel = stage.run, stage.run_store, stage.panel
    base = run_store.base.get()
    current = base.thesis if base else None
    if base and base.sections("thesis")[0].has_curators_words:
        return stage.parent().thesis.need().ending_in(current)
    if run.view:
        return ThesisRound(thesis=Claim(text=run.view.text))
    if not panel.issue.thesis:
        return ThesisRound(no_conclusion="This newsletter has no thesis, by its curator’s choice.")
    evidence, threads, views = _question_so_far(run_store) if run_store.positions.values() else _week_so_far(run_store)
    sources, survey = [run_store.sources[article] for article in evidence], run_store.survey()
    if len({document.publisher for document in evidence.values()}) < run.publishers_for_thesis:
        return ThesisRound(no_conclusion="A thesis needs stories from two publishers, and this week has fewer.")
    question = ProposeThesis(
        panel=panel,
        member=panel.moderator,
        run=run,
        evidence=evidence,
        contests=run_store.challenge.need().contests,
        angles=[(view.about, view.angle) for view in views if view.angle],
        threads=threads,
        pairs=paired_groups({source.id: source for source in sources}),
        noted=[source for source in sources if source.mark.note],
        tired=[source.id for source in sources if not may_lead(source, survey, run)],
        current=current.text if current else "",
    )
    first = stage.asker.answer(question)
    if current and (isinstance(first, Missing) or question.claim(first).text == current.text):
        return stage.parent().thesis.need().ending_in(current)
    if isinstance(first, Missing):
        stage.default("There is no thesis.", first)
        declined = "A thesis is an opinion, and no language model took part to write one."
        return ThesisRound(
            no_conclusion=declined if first.declined else "No thesis was found that the sources support."
        )

    proposed = question.claim(first)
    answers = stage.asker.each(lambda m: _response(stage, m, proposed, evidence, views), panel.judges, "Round 3")
    responses = tuple(response for response in answers if response)
    second = stage.asker.answer(replace(question, proposed=proposed, responses=responses))
    if isinstance(second, Missing):
        stage.default("The thesis stands as it was proposed.", second)
        return _concluded(proposed, proposed, responses, strongest=0)
    return _concluded(proposed, question.claim(second), responses, second.strongest_objection)


def _week_so_far(run_store: RunStore) -> tuple[Evidence, list[Thread], list[_FirstView]]:
    """The disputed threads and the most promising of the rest, with more if those have only one publisher."""
    run, survey = run_store.run, run_store.survey()
    standing = {source.id: source for source in standing_stories(run_store)[0]}
    disputed = {article for contest in run_store.challenge.need().contests for article in contest.dispute.articles}
    threads: list[Thread] = []
    read: list[str] = []
    fresh = 0
    for thread in run_store.threads.need().threads:
        stories = [article for article in thread.articles if article in standing]
        enough = fresh >= THREADS_READ and len({standing[a].publisher for a in read}) >= run.publishers_for_thesis
        if stories and (not enough or disputed.intersection(stories)):
            threads.append(thread)
            read += stories
            fresh += may_lead(standing[stories[0]], survey, run)
    evidence, verdicts = run_store.readable_evidence(read), run_store.verdicts_on(read)
    views = [
        _FirstView(verdict.member, article, document.title, verdict.assessment, verdict.angle if verdict.backs else "")
        for article, document in evidence.items()
        for verdict in verdicts[article]
    ]
    return evidence, threads, views


def _question_so_far(run_store: RunStore) -> tuple[Evidence, list[Thread], list[_FirstView]]:
    said = {position.member: position.side.first_position for position in run_store.positions.values()}
    views = [_FirstView(member, WHOLE_RECORD, "Your answer", words, words) for member, words in said.items()]
    return run_store.debated_evidence(), [], views


def _concluded(proposed: Claim, refined: Claim, responses: tuple[Response, ...], strongest: int) -> ThesisRound:
    """The moderator may choose among the objections, but not bury them all."""
    objections = {number: r for number, r in enumerate(responses, 1) if r.stance == "push_back"}
    objection = objections.get(strongest) or next(iter(objections.values()), None)
    return ThesisRound(proposed=proposed, responses=responses, thesis=refined, objection=objection)


def _response(
    stage: Stage, member: Member, claim: Claim, evidence: Evidence, views: Sequence[_FirstView]
) -> Response | None:
    own = [(view.title, view.said) for view in views if view.member == member.id]
    reply = stage.asker.answer(
        Respond(
            panel=stage.panel,
            member=member,
            question=stage.run.question,
            thesis=claim,
            sources=evidence,
            own_views=own,
        )
    )
    if isinstance(reply, Missing):
        stage.default(f"{member.name} is counted neither for nor against the thesis.", reply)
        return None
    flags = stage.flags(reply.point, evidence.values())
    return Response(member=member.id, stance=reply.stance, point=reply.point, wrong_if=reply.wrong_if, flags=flags)
