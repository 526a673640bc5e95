"""report.md: a question's conclusion, how sure it is, what is unresolved, and what to find out next."""

from collections.abc import Iterator

from masthead.domain.ask.answers import confidence
from masthead.domain.record.record import Record
from masthead.domain.values import counted
from masthead.render.issue.layout import lay_out
from masthead.render.templating import fill
from masthead.render.text import day, listed, one_line


def report_markdown(record: Record) -> str:
    level, weaknesses = confidence(record.draft, record.challenge.contests, record.evidence)
    return fill(
        "report.md",
        {},
        issue=lay_out(record),
        record=record,
        level=level,
        weaknesses=weaknesses,
        on_view=" ".join(_on_the_view(record)),
        notes=list(_notes(record)),
        day=day,
    )


def _on_the_view(record: Record) -> Iterator[str]:
    for side, words in (("agree", "For it"), ("disagree", "Against it")):
        if names := [record.run.panel.member(p.member).name for p in record.positions if p.on_view == side]:
            yield f"{words}, before any challenge: {listed(names)}."
    if any(
        (c.dispute.origin, c.outcome, c.deny.stands) == ("view", "resolved", True) for c in record.challenge.contests
    ):
        yield "It could not be defended with evidence."


def _notes(record: Record) -> Iterator[str]:
    panel = record.run.panel
    members = "sets of keywords" if record.run.models.provisional else "AI personas"
    names = listed(one_line(member.name) for member in panel.judges)
    yield f"The panel weighed {counted(len(record.sources), 'document')}. Its members are {members}: {names}."
    for member in dict.fromkeys(absence.member for absence in record.absences):
        yield f"{one_line(panel.member(member).name)} was absent, and gave no answer."
    yield "“Single source” marks what rests on one document."
