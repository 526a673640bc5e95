"""A ranking: each member, alone, judges every item. Code puts them in order, and nothing is debated."""

import json
from collections.abc import Sequence
from statistics import fmean

from masthead.domain.articles.documents import existing
from masthead.domain.ask.items import Candidate
from masthead.domain.ask.ranking import Item, ItemVerdict
from masthead.domain.debate.disputes import Challenge, Framing
from masthead.domain.debate.thesis import ThesisRound
from masthead.domain.evaluation.verdicts import Absence, calibrate
from masthead.domain.issue.draft import Draft
from masthead.domain.issue.review import Review
from masthead.domain.llm.estimate import Calls, priced
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Member, Panel
from masthead.domain.values import counted
from masthead.prompts.ask.item import JudgeItem
from masthead.prompts.question import one_sentence, percentage
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.llm.estimate import Quote, quote, tokens_in
from masthead.steps.llm.prices import known_prices
from masthead.steps.runs.stage import Stage

MOST_CITATIONS = 4
ANSWER_TOKENS = 170


def estimate_ranking(
    context: Context, panel: Panel, models: Models, question: str, candidates: Sequence[Candidate]
) -> Quote:
    """From the sizes of the real prompts. No model is called."""

    def ask(member: Member, candidate: Candidate) -> JudgeItem:
        evidence = {document.hash[:12]: document for document in candidate.documents}
        return JudgeItem(panel=panel, member=member, question=question, evidence=evidence)

    own = fmean(tokens_in(ask(panel.judges[0], candidate).prompt().task) for candidate in candidates)
    calls = []
    for member in panel.judges:
        prompt = ask(member, candidates[0]).prompt()
        system = tokens_in(prompt.system + prompt.shared + json.dumps(prompt.schema))
        calls.append(Calls("Verdicts", "verdict", len(candidates), own, ANSWER_TOKENS, system=system, member=member))
    return quote(context, models, priced(calls, models, known_prices(context, models)))


def judge_items(context: Context, run_id: str, member_id: str) -> str:
    stage = Stage(context, run_id, "evaluate")
    run_store, member = stage.run_store, stage.panel.member(member_id)
    if member.role == "moderator":
        return f"{member.name} has no part in a ranking."
    items = run_store.items.values()
    judged = {verdict.item for verdict in run_store.item_verdicts.values(f"{member.id}#")}

    def read(item: Item) -> None:
        verdict, key = _judge(stage, member, item), f"{member.id}#{item.id}"
        if isinstance(verdict, Missing):
            run_store.absences.put(Absence(article=item.id, member=member.id, reason=verdict.reason), key)
        else:
            run_store.item_verdicts.put(verdict, key)
            judged.add(item.id)

    stage.asker.each(read, [item for item in items if item.id not in judged], member.name)
    return f"{member.name} judged {len(judged):,} of {counted(len(items), 'item')}."


def finish_ranking(context: Context, run_id: str) -> str:
    """The stages that a ranking skips are stored as empty, so that its record opens as any other does."""
    run_store, nothing = context.runs.open(run_id), Draft(sections=())
    run_store.framing.put(Framing())
    run_store.challenge.put(Challenge())
    run_store.thesis.put(ThesisRound())
    run_store.draft.put(nothing)
    run_store.review.put(Review(draft=nothing, audits=()))
    context.runs.change(run_id, status="finished", error="")
    return f"The run {run_id} is finished."


def _judge(stage: Stage, member: Member, item: Item) -> ItemVerdict | Missing:
    evidence = stage.run_store.evidence(item.sources)
    question = JudgeItem(panel=stage.panel, member=member, question=stage.run.question, evidence=evidence)
    if isinstance(reply := stage.asker.answer(question), Missing):
        return reply
    cited = existing(reply.citations, evidence)[:MOST_CITATIONS]
    reason, next_step = one_sentence(reply.reason), one_sentence(reply.next_step)
    flags = stage.flags(f"{reason} {next_step}", evidence.values())
    return ItemVerdict(
        item=item.id,
        member=member.id,
        answer=reply.answer,
        confidence=calibrate(percentage(reply.confidence), len(cited), flags, stage.panel.rules),
        reason=reason,
        next_step=next_step,
        citations=cited,
        flags=flags,
    )
