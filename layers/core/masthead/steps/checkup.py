"""The panel's health as it stands, with what each member and feed has contributed."""

from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.alarms import readings
from masthead.domain.contributions import FeedContribution, MemberContribution, of_feeds, of_members
from masthead.domain.health import Reading
from masthead.domain.issue_digest import IssueDigest
from masthead.domain.panel import Panel
from masthead.steps.newsroom import Newsroom
from masthead.steps.recall import digests, issues_before
from masthead.store.feeds import Feeds


@dataclass(frozen=True)
class Checkup:
    issues: Sequence[IssueDigest]
    readings: Sequence[Reading]
    members: Sequence[MemberContribution]
    feeds: Sequence[FeedContribution]


def checkup(room: Newsroom, panel: Panel) -> Checkup:
    issues = digests(room, issues_before(room, panel.id))
    if not issues:
        return Checkup(issues, readings(issues, panel), [], [])
    titles = {feed.address: feed.title for feed in Feeds(room.table).known()}
    return Checkup(
        issues, readings(issues, panel), of_members(issues, room.marks.all(), panel), of_feeds(issues, titles)
    )
