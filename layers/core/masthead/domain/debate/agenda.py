"""What a week's panel could dispute, in order of precedence, and who must argue each side."""

from collections.abc import Iterator, Mapping, Sequence

from masthead.domain.articles.documents import Citation
from masthead.domain.debate.disputes import Dispute, Origin, Side
from masthead.domain.debate.takes import QuickTakes
from masthead.domain.evaluation.survey import Survey
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.run import Source

ASSIGNED_POSITION = "You were assigned to make the strongest honest case against this story."


def agenda(
    shortlisted: Mapping[str, Source],
    verdicts: Mapping[str, Sequence[Verdict]],
    takes: QuickTakes,
    survey: Survey,
    panel: Panel,
) -> list[Dispute]:
    """Contradictions, then flagged stories, then assignments, each with a plain proposition.

    There are spares of each kind, because the moderator may find that some are no dispute. `verdicts` are
    warmest first.
    """
    real = [*_contradictions(shortlisted, verdicts, survey), *_flagged(shortlisted, verdicts, takes)]
    real = real[: 2 * panel.rules.disputes]
    argued = {article for dispute in real for article in dispute.articles}
    free = {article: source for article, source in shortlisted.items() if article not in argued}
    return real + list(_assigned(free, verdicts, panel))[: panel.rules.disputes]


def _contradictions(
    shortlisted: Mapping[str, Source], verdicts: Mapping[str, Sequence[Verdict]], survey: Survey
) -> Iterator[Dispute]:
    for pair in survey.contradictions:
        if pair.first not in shortlisted or pair.second not in shortlisted:
            continue
        pairings = [
            (one, other)
            for one in verdicts.get(pair.first, ())
            for other in verdicts.get(pair.second, ())
            if one.member != other.member
        ]
        if pairings:
            # The best pairing is the one whose cooler advocate is warmest.
            one, other = max(pairings, key=lambda pairing: min(verdict.warmth for verdict in pairing))
            first, second = shortlisted[pair.first], shortlisted[pair.second]
            yield Dispute(
                origin="contradiction",
                articles=(first.id, second.id),
                proposition=f"Where the two disagree, “{first.title}” is right and “{second.title}” is wrong.",
                affirm=_backer(one),
                deny=_backer(other),
            )


def _flagged(
    shortlisted: Mapping[str, Source], verdicts: Mapping[str, Sequence[Verdict]], takes: QuickTakes
) -> Iterator[Dispute]:
    for article in takes.flagged:
        first = verdicts.get(article, ())
        now = sorted((t for t in takes.takes if t.article == article), key=lambda take: -take.confidence)
        # First verdicts come first: an advocate defends the position first held, even if since softened.
        backers = [_backer(verdict) for verdict in first if verdict.backs]
        backers += [Side(member=t.member, first_position=t.line, backs=article) for t in now if t.position == "in"]
        objectors = [_side(v) for v in reversed(first) if v.objects]
        objectors += [Side(member=t.member, first_position=t.line) for t in now if t.position == "out"]
        sides = next(((a, d) for a in backers for d in objectors if a.member != d.member), None)
        if sides:
            yield _on_merit("flagged", shortlisted[article], *sides)


def _assigned(
    sources: Mapping[str, Source], verdicts: Mapping[str, Sequence[Verdict]], panel: Panel
) -> Iterator[Dispute]:
    if (contrarian := panel.contrarian) is None:
        return
    backers = {a: [v for v in verdicts.get(a, ()) if v.backs and v.member != contrarian.id] for a in sources}
    for article in sorted(sources, key=lambda a: (-len(backers[a]), -sum(v.confidence for v in backers[a]))):
        if backers[article]:
            own = next((v for v in verdicts[article] if v.member == contrarian.id), None)
            position = (own.case_against or (own.assessment if own.objects else "")) if own else ""
            deny = Side(member=contrarian.id, first_position=position or ASSIGNED_POSITION)
            yield _on_merit("assigned", sources[article], _backer(backers[article][0]), deny)


def _backer(verdict: Verdict) -> Side:
    return _side(verdict, backs=verdict.article)


def _side(verdict: Verdict, backs: str | None = None) -> Side:
    cited = tuple(Citation(article=verdict.article, sentence=number) for number in verdict.from_article)
    return Side(member=verdict.member, first_position=verdict.assessment, citations=cited, backs=backs)


def _on_merit(origin: Origin, source: Source, affirm: Side, deny: Side) -> Dispute:
    proposition = f"“{source.title}” makes its case."
    return Dispute(origin=origin, articles=(source.id,), proposition=proposition, affirm=affirm, deny=deny)
