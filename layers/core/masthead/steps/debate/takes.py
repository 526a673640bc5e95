"""Round 1: each member sees the shortlist, in an order of its own, beside its own verdicts and no one else's."""

import random
from collections.abc import Mapping, Sequence

from masthead.domain.debate.takes import QuickTakes, Take, first_position, tally
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.panel.panel import Member
from masthead.domain.runs.run import Source
from masthead.prompts.debate.disputes import TakeSides
from masthead.prompts.question import SENTENCE_LIMIT, percentage
from masthead.steps.context import Context
from masthead.steps.llm.asking import Missing
from masthead.steps.runs.stage import Stage


def quick_takes(context: Context, run_id: str) -> str:
    stage = Stage(context, run_id, "takes")
    result = stage.run_store.takes.once(lambda: _round(stage))
    return f"Round 1 locked {len(result.locked)} and flagged {len(result.flagged)}."


def _round(stage: Stage) -> QuickTakes:
    sources = stage.run_store.shortlisted()
    verdicts = stage.run_store.verdicts_on(sources)
    takes = stage.asker.each(lambda judge: _takes(stage, judge, sources, verdicts), stage.panel.judges, "Round 1")
    return tally(sources, [take for own in takes for take in own], verdicts, stage.panel.rules)


def _takes(
    stage: Stage, member: Member, sources: Mapping[str, Source], verdicts: Mapping[str, Sequence[Verdict]]
) -> list[Take]:
    own = {verdict.article: verdict for on_it in verdicts.values() for verdict in on_it if verdict.member == member.id}
    order = sorted(sources.values(), key=lambda source: source.id)
    random.Random(f"{stage.run.date} {member.id}").shuffle(order)
    reply = stage.asker.answer(TakeSides(panel=stage.panel, member=member, sources=order, own=own))
    given = {} if isinstance(reply, Missing) else {take.article: take for take in reply.takes}
    evidence = stage.run_store.evidence(sources)

    takes = [first_position(own[article]) for article in sources if article in own and article not in given]
    if takes:
        missing = reply if isinstance(reply, Missing) else Missing("the reply left some stories out")
        stage.default(f"{member.name}'s first verdicts stand in for quick takes.", missing)
    return takes + [
        Take(
            article=article,
            member=member.id,
            position=take.position,
            confidence=percentage(take.confidence),
            line=take.line[:SENTENCE_LIMIT],
            flags=stage.flags(take.line[:SENTENCE_LIMIT], [evidence[article]]),
        )
        for article in sources
        if (take := given.get(article))
    ]
