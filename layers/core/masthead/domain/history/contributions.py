"""Which members and feeds earn their place."""

from collections.abc import Iterable, Mapping, Sequence

from masthead.domain.articles.marks import Mark
from masthead.domain.history.summary import FeedSummary, IssueSummary, Share, argued
from masthead.domain.panel.panel import Member, Panel
from masthead.domain.values import Value


class MemberContribution(Value):
    member: str
    name: str
    backed: Share  # of its verdicts
    printed: Share  # of the stories printed, those that it backed
    finds: int  # stories printed that it backed with at most one other
    curator_picks: Share  # of the stories that the curator wanted, those that it backed
    disputes_won: Share


class FeedContribution(FeedSummary):
    feed: str
    title: str


def of_members(issues: Sequence[IssueSummary], marks: Mapping[str, Mark], panel: Panel) -> list[MemberContribution]:
    """The extractive model's issues are counted only while there are no others."""
    issues = argued(issues) or issues
    sat = {judge: [issue for issue in issues if judge.id in issue.members] for judge in panel.judges}
    return [_of_member(judge, own, marks) for judge, own in sat.items()]


def of_feeds(issues: Iterable[IssueSummary], titles: Mapping[str, str]) -> list[FeedContribution]:
    """Most useful first. `titles` has the curator's feeds by address, so that one which gave nothing is listed."""
    weeks: dict[str, list[FeedSummary]] = {feed: [] for feed in titles}
    for issue in issues:
        for feed, week in issue.feeds.items():
            weeks.setdefault(feed, []).append(week)
    totals = (
        FeedContribution(
            feed=feed,
            title=titles.get(feed, ""),
            pooled=sum(week.pooled for week in own),
            shortlisted=sum(week.shortlisted for week in own),
            printed=sum(week.printed for week in own),
            marked_up=sum(week.marked_up for week in own),
        )
        for feed, own in weeks.items()
    )
    return sorted(totals, key=lambda f: (-f.printed, -f.marked_up, -f.shortlisted, -f.pooled, f.feed))


def _of_member(member: Member, issues: Sequence[IssueSummary], marks: Mapping[str, Mark]) -> MemberContribution:
    stories = [story for issue in issues for story in issue.stories]
    printed = [story for story in stories if story.printed]
    wanted = (story for story in stories if story.revised == "put_in" or marks.get(story.article, Mark()).up)
    return MemberContribution(
        member=member.id,
        name=member.name,
        backed=Share.total(issue.members[member.id].backed for issue in issues),
        printed=Share.of(member.id in story.backers for story in printed),
        finds=sum(member.id in story.backers and len(story.backers) <= 2 for story in printed),
        curator_picks=Share.of(member.id in story.backers for story in wanted),
        disputes_won=Share.total(issue.members[member.id].disputes_won for issue in issues),
    )
