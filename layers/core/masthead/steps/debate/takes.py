"""Round 1: each member sees the threads, in an order of its own, beside its own verdicts and no one else's."""

import random
from collections.abc import Mapping, Sequence

from masthead.domain.debate.takes import Opinion, QuickTakes, Take, first_position, tally
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.panel.panel import Member
from masthead.domain.runs.run import Source
from masthead.prompts.debate.takes import QuickTake, Takes, TakeSides
from masthead.prompts.question import one_sentence, percentage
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
    said = stage.asker.each(lambda judge: _said(stage, judge, sources, verdicts), stage.panel.judges, "Round 1")
    takes = [take for own, _ in said for take in own]
    return tally(sources, takes, verdicts, stage.panel.rules, (opinion for _, own in said for opinion in own))


def _said(
    stage: Stage, member: Member, sources: Mapping[str, Source], verdicts: Mapping[str, Sequence[Verdict]]
) -> tuple[list[Take], list[Opinion]]:
    own = {verdict.article: verdict for on_it in verdicts.values() for verdict in on_it if verdict.member == member.id}
    threads = stage.run_store.threads.need().threads
    places = random.Random(f"{stage.run.date} {member.id}").sample(range(len(threads)), len(threads))
    shown = {number: threads[place] for number, place in enumerate(places, 1)}
    reply = stage.asker.answer(TakeSides(panel=stage.panel, member=member, threads=shown, sources=sources, own=own))
    given = Takes(takes=[], opinions=[]) if isinstance(reply, Missing) else reply

    taken = {take.article: take for take in given.takes}
    takes = [first_position(own[article]) for article in sources if article in own and article not in taken]
    if takes:
        missing = reply if isinstance(reply, Missing) else Missing("the reply left some stories out")
        stage.default(f"{member.name}'s first verdicts stand in for quick takes.", missing)
    takes += [_take(stage, member, taken[article]) for article in sources if article in taken]

    answered = {opinion.proposition: opinion for opinion in given.opinions}
    opinions = [
        Opinion(
            thread=place,
            member=member.id,
            belief=opinion.belief,
            confidence=percentage(opinion.confidence),
            reason=one_sentence(opinion.reason),
        )
        for number, place in enumerate(places, 1)
        if threads[place].proposition and (opinion := answered.get(number))
    ]
    return takes, opinions


def _take(stage: Stage, member: Member, take: QuickTake) -> Take:
    line = one_sentence(take.line)
    return Take(
        article=take.article,
        member=member.id,
        position=take.position,
        confidence=percentage(take.confidence),
        line=line,
        flags=stage.flags(line, stage.run_store.evidence([take.article]).values()),
    )
