"""From a whole record to its summary, whose size has a bound whatever the size of the pool."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean

from masthead.domain.debate.disputes import STANCES, Contest
from masthead.domain.evaluation.verdicts import Verdict
from masthead.domain.history.echoes import echoes
from masthead.domain.history.summary import (
    SENTENCE_LIMIT,
    Call,
    Ending,
    FeedSummary,
    IssueSummary,
    MemberSummary,
    Pair,
    Share,
    StorySummary,
    Withdrawal,
    clipped,
)
from masthead.domain.history.themes import KEPT, gist
from masthead.domain.record.record import Record
from masthead.domain.voice.rewordings import lessons

MOST_THEMES = 16
MOST_STORIES = 60
MOST_FEEDS = 400

_INVENTIONS = ("figure", "quotation", "citation")


def summary_of(record: Record) -> IssueSummary:
    panel, contests, thesis = record.run.panel, record.challenge.contests, record.draft.thesis
    printed = [record.sources[pick.article] for pick in record.plan.printed]
    sizes = Counter(record.survey.themes.values())
    themes = [*map(record.survey.theme, printed), *(theme for theme, _ in sizes.most_common())]
    on_the_lead = (s for s in (*printed, *record.sources.values()) if record.survey.theme(s) == themes[0])
    own = {judge.id: [v for v in record.verdicts if v.member == judge.id] for judge in panel.judges}
    shortlisted = record.shortlist.articles
    wanted_out = {take.article for take in record.takes.takes if take.position == "out"}
    near_the_cut = record.contenders.near_the_cut if record.contenders else ()
    return IssueSummary(
        date=record.run.date,
        frozen_at=record.state.frozen_at,
        provisional=record.run.models.provisional,
        lead_theme=clipped(themes[0]) if record.plan.picks else None,
        lead_stories=tuple(dict.fromkeys(map(gist, on_the_lead)))[:KEPT] if record.plan.picks else (),
        themes=tuple(dict.fromkeys(map(clipped, themes)))[:MOST_THEMES],
        pillars=tuple(sorted({source.pillar for source in printed if source.pillar})),
        thesis=clipped(thesis, SENTENCE_LIMIT) if thesis else None,
        open_disputes=tuple(_proposition(contest) for contest in contests if contest.is_open),
        stories=tuple(_stories(record)),
        edits=lessons(record.edit.rewordings) if record.edit else (),
        members={member: _member(record, member, verdicts) for member, verdicts in own.items() if verdicts},
        pairs=tuple(Pair(members=(a, b), alike=_alike(own[a], own[b])) for a, b in combinations(own, 2)),
        echoes=Share.of(
            echo
            for article in shortlisted
            for echo in echoes(record.verdicts_on[article], record.evidence[article], panel)
        ),
        opposed=Share.of(article in wanted_out for article in shortlisted),
        endings=tuple(_ending(contest) for contest in contests if contest.outcome != "unchecked"),
        push_backs=Share.of(response.stance == "push_back" for response in record.thesis.responses),
        failed_facts=_failed_facts(record),
        reviewer_findings=sum(finding.by == "reviewer" for finding in record.review.findings),
        overturned=_overturned(record),
        near_the_cut=Share.of(source.id in near_the_cut for source in printed),
        feeds=_feeds(record),
    )


def _overturned(record: Record) -> Share:
    backs = {(verdict.member, verdict.article): verdict.backs for verdict in record.verdicts}
    return Share.of(first.backs != backs[first.member, first.article] for first in record.first_verdicts)


def _stories(record: Record) -> Iterator[StorySummary]:
    directions = record.run.directions
    printed = [pick.article for pick in record.plan.printed]
    marked = [source.id for source in record.sources.values() if source.mark.up]
    notable = dict.fromkeys((*printed, *directions.dropped, *record.shortlist.articles, *marked))
    for article in [article for article in notable if article in record.sources][:MOST_STORIES]:
        verdicts = record.verdicts_on[article]
        yield StorySummary(
            article=article,
            title=clipped(record.sources[article].title),
            printed=article in printed,
            backers=tuple(verdict.member for verdict in verdicts if verdict.backs),
            skippers=tuple(verdict.member for verdict in verdicts if verdict.act == "SKIP"),
            revised="dropped" if article in directions.dropped else "put_in" if article in directions.added else None,
        )


def _member(record: Record, member: str, verdicts: Sequence[Verdict]) -> MemberSummary:
    by_warmth = sorted(verdicts, key=lambda verdict: verdict.warmth)
    firmest = [v for v in by_warmth[-1:] if v.act == "STRONG_PICK"] + [v for v in by_warmth[:1] if v.objects]
    sides = [
        (contest, stance, contest.closing(stance))
        for contest in record.challenge.contests
        for stance in STANCES
        if contest.dispute.side(stance).member == member
    ]
    return MemberSummary(
        strong=Share.of(verdict.act == "STRONG_PICK" for verdict in verdicts),
        backed=Share.of(verdict.backs for verdict in verdicts),
        invented=Share.of(any(f.rejects and f.kind in _INVENTIONS for f in verdict.flags) for verdict in verdicts),
        confidence=fmean(verdict.stated_confidence for verdict in verdicts),
        calls=tuple(
            Call(title=clipped(record.sources[v.article].title), objection=v.objects, confidence=v.confidence)
            for v in firmest
        ),
        withdrawals=tuple(
            Withdrawal(
                proposition=_proposition(contest),
                affirmed=stance == "affirm",
                for_want_of_evidence=closing.exit == "no_evidence",
            )
            for contest, stance, closing in sides
            if closing.withdrew
        ),
        disputes_won=Share.of(closing.stands and contest.outcome == "resolved" for contest, _, closing in sides),
    )


def _alike(one: Sequence[Verdict], other: Sequence[Verdict]) -> Share:
    """Over the articles that both judged: an absence is no disagreement."""
    theirs = {verdict.article: verdict.backs for verdict in other}
    both = ((verdict.backs, theirs[verdict.article]) for verdict in one if verdict.article in theirs)
    return Share.of(all(backing) for backing in both if any(backing))


def _proposition(contest: Contest) -> str:
    return clipped(contest.dispute.proposition, SENTENCE_LIMIT)


def _ending(contest: Contest) -> Ending:
    if contest.affirm.stands:
        return "both_stood" if contest.deny.stands else "affirmed"
    return "denied" if contest.deny.stands else "neither_stood"


def _failed_facts(record: Record) -> Share:
    failed = {finding.sentence for finding in record.review.findings if finding.audit == "citation" and finding.applied}
    written = (s for s in record.first_draft.sentences.values() if (s.kind, s.author) == ("fact", "model"))
    return Share.of(sentence.id in failed for sentence in written)


def _feeds(record: Record) -> dict[str, FeedSummary]:
    def tally(articles: Sequence[str]) -> Counter[str]:
        return Counter(feed for article in set(articles) for feed in record.sources[article].feeds)

    pooled, shortlisted = tally(list(record.sources)), tally(record.shortlist.articles)
    printed = tally([pick.article for pick in record.plan.printed])
    marked = tally([source.id for source in record.sources.values() if source.mark.up])
    best = sorted(pooled, key=lambda feed: (-printed[feed], -shortlisted[feed], -pooled[feed], feed))[:MOST_FEEDS]
    return {
        feed: FeedSummary(
            pooled=pooled[feed], shortlisted=shortlisted[feed], printed=printed[feed], marked_up=marked[feed]
        )
        for feed in best
    }
