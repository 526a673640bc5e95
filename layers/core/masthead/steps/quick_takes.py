"""Round 1: each member sees the shortlist, in an order of its own, beside its own verdicts and no one else's."""

import random
from collections.abc import Mapping, Sequence

from masthead.domain.panel import Member
from masthead.domain.run import Source
from masthead.domain.takes import QuickTakes, Take, first_position, tally
from masthead.domain.verdicts import Verdict
from masthead.prompts.debating import TakeSides
from masthead.prompts.question import SENTENCE_LIMIT, percentage
from masthead.steps.asking import Missing
from masthead.steps.newsroom import Newsroom
from masthead.steps.sitting import Sitting


def quick_takes(room: Newsroom, run_id: str) -> str:
    sitting = Sitting(room, run_id, "takes")
    result = sitting.dossier.takes.once(lambda: _round(sitting))
    return f"Round 1 locked {len(result.locked)} and flagged {len(result.flagged)}."


def _round(sitting: Sitting) -> QuickTakes:
    sources = sitting.dossier.shortlisted()
    verdicts = sitting.dossier.verdicts_on(sources)
    takes = sitting.asker.each(lambda judge: _takes(sitting, judge, sources, verdicts), sitting.panel.judges, "Round 1")
    return tally(sources, [take for own in takes for take in own], verdicts, sitting.panel.rules)


def _takes(
    sitting: Sitting, member: Member, sources: Mapping[str, Source], verdicts: Mapping[str, Sequence[Verdict]]
) -> list[Take]:
    own = {verdict.article: verdict for on_it in verdicts.values() for verdict in on_it if verdict.member == member.id}
    order = sorted(sources.values(), key=lambda source: source.id)
    random.Random(f"{sitting.run.date} {member.id}").shuffle(order)
    reply = sitting.asker.answer(TakeSides(panel=sitting.panel, member=member, sources=order, own=own))
    given = {} if isinstance(reply, Missing) else {take.article: take for take in reply.takes}
    evidence = sitting.dossier.evidence(sources)

    takes = [first_position(own[article]) for article in sources if article in own and article not in given]
    if takes:
        missing = reply if isinstance(reply, Missing) else Missing("the reply left some stories out")
        sitting.default(f"{member.name}'s first verdicts stand in for quick takes.", missing)
    return takes + [
        Take(
            article=article,
            member=member.id,
            position=take.position,
            confidence=percentage(take.confidence),
            line=take.line[:SENTENCE_LIMIT],
            flags=sitting.flags(take.line[:SENTENCE_LIMIT], [evidence[article]]),
        )
        for article in sources
        if (take := given.get(article))
    ]
