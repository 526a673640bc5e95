"""The panel's health as it stands, with what each member and feed has contributed."""

from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.history.alarms import readings
from masthead.domain.history.close_readings import CloseReadings, close_readings
from masthead.domain.history.contributions import FeedContribution, MemberContribution, of_feeds, of_members
from masthead.domain.history.health import AlarmReading
from masthead.domain.history.summary import IssueSummary
from masthead.domain.panel.panel import Panel
from masthead.steps.context import Context
from masthead.steps.history.recall import issues_before, summaries
from masthead.store.ingest.feeds import Feeds


@dataclass(frozen=True)
class HealthReport:
    issues: Sequence[IssueSummary]
    readings: Sequence[AlarmReading]
    members: Sequence[MemberContribution]
    feeds: Sequence[FeedContribution]

    @property
    def close_readings(self) -> CloseReadings | None:
        return close_readings(self.issues)


def health_report(context: Context, panel: Panel) -> HealthReport:
    issues = summaries(context, issues_before(context, panel.id))
    if not issues:
        return HealthReport(issues, readings(issues, panel), [], [])
    marks = context.marks.among({story.article for issue in issues for story in issue.stories})
    titles = {feed.address: feed.title for feed in Feeds(context.table).known()}
    return HealthReport(issues, readings(issues, panel), of_members(issues, marks, panel), of_feeds(issues, titles))
