"""report.md: a question's conclusion, how sure it is, what is unresolved, and who withdrew what."""

from masthead.domain.ask.answers import confidence
from masthead.domain.record.record import Record
from masthead.render.issue.layout import lay_out
from masthead.render.templating import fill


def report_markdown(record: Record) -> str:
    level, weaknesses = confidence(record.draft, record.challenge.contests, record.evidence)
    return fill("report.md", {}, issue=lay_out(record), record=record, level=level, weaknesses=weaknesses)
