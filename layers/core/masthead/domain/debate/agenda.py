"""Which disputes a week's panel hears, and who argues each side: those who really hold it."""

from collections.abc import Iterator, Mapping, Sequence

from masthead.domain.articles.documents import Citation
from masthead.domain.debate.disputes import Dispute, Origin, Side
from masthead.domain.debate.takes import Belief, Opinion, QuickTakes
from masthead.domain.debate.threads import Thread
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.run import Source

Verdicts = Mapping[str, Sequence[Verdict]]
"""By story, warmest first."""


def agenda(
    threads: Sequence[Thread], takes: QuickTakes, sources: Mapping[str, Source], verdicts: Verdicts, panel: Panel
) -> list[Dispute]:
    """Propositions that divide the members come first, then stories that do, one dispute to a thread.

    Only where nobody differs on anything is the contrarian assigned a side.
    """
    opinions = [[opinion for opinion in takes.opinions if opinion.thread == place] for place in range(len(threads))]
    disputes = list(_on_propositions(threads, opinions))
    for thread in threads:
        if not any(dispute.articles == thread.articles for dispute in disputes):
            flagged = [sources[article] for article in thread.articles if article in takes.flagged]
            disputes += list(_on_stories(flagged, takes, verdicts))[:1]
    return (disputes or list(_assigned(threads, opinions, sources, verdicts, panel))[:1])[: panel.rules.disputes]


def _on_propositions(threads: Sequence[Thread], opinions: Sequence[Sequence[Opinion]]) -> Iterator[Dispute]:
    for thread, given in zip(threads, opinions, strict=True):
        affirm, deny = _surest(given, "yes"), _surest(given, "no")
        if affirm and deny:
            yield _on_thread("contradiction" if thread.sources_differ else "flagged", thread, affirm, deny)


def _on_stories(flagged: Sequence[Source], takes: QuickTakes, verdicts: Verdicts) -> Iterator[Dispute]:
    for source in flagged:
        first = verdicts.get(source.id, ())
        now = sorted((take for take in takes.takes if take.article == source.id), key=lambda take: -take.confidence)
        # First verdicts come first: an advocate defends the position first held, even if since softened.
        backers = [_side(verdict) for verdict in first if verdict.backs]
        backers += [Side(member=t.member, first_position=t.line, backs=source.id) for t in now if t.position == "in"]
        objectors = [_side(verdict) for verdict in reversed(first) if verdict.objects]
        objectors += [Side(member=t.member, first_position=t.line) for t in now if t.position == "out"]
        if sides := next(((a, d) for a in backers for d in objectors if a.member != d.member), None):
            yield _on_story("flagged", source, *sides)


def _assigned(
    threads: Sequence[Thread],
    opinions: Sequence[Sequence[Opinion]],
    sources: Mapping[str, Source],
    verdicts: Verdicts,
    panel: Panel,
) -> Iterator[Dispute]:
    if (contrarian := panel.contrarian) is None:
        return
    deny = Side(member=contrarian.id, first_position="")
    for thread, given in zip(threads, opinions, strict=True):
        if affirm := _surest([opinion for opinion in given if opinion.member != contrarian.id], "yes"):
            yield _on_thread("assigned", thread, affirm, deny)
    for source in sources.values():
        if backer := next((v for v in verdicts.get(source.id, ()) if v.backs and v.member != contrarian.id), None):
            yield _on_story("assigned", source, _side(backer), deny)


def _surest(opinions: Sequence[Opinion], belief: Belief) -> Side | None:
    holders = (opinion for opinion in opinions if opinion.belief == belief)
    surest = max(holders, key=lambda opinion: opinion.confidence, default=None)
    return Side(member=surest.member, first_position=surest.reason) if surest else None


def _side(verdict: Verdict) -> Side:
    return Side(
        member=verdict.member,
        first_position=verdict.assessment,
        citations=tuple(Citation(article=verdict.article, sentence=number) for number in verdict.from_article),
        backs=verdict.article if verdict.backs else None,
    )


def _on_thread(origin: Origin, thread: Thread, affirm: Side, deny: Side) -> Dispute:
    return Dispute(
        origin=origin, articles=thread.articles, proposition=thread.proposition, framed=True, affirm=affirm, deny=deny
    )


def _on_story(origin: Origin, source: Source, affirm: Side, deny: Side) -> Dispute:
    proposition = f"“{source.title}” makes its case."
    return Dispute(origin=origin, articles=(source.id,), proposition=proposition, affirm=affirm, deny=deny)
