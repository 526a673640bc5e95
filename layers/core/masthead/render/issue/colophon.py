"""What an issue or a report says of how it was made."""

from collections import Counter
from collections.abc import Iterator

from masthead.domain.record.record import Record
from masthead.domain.values import counted
from masthead.render.text import listed, one_line


def caution(record: Record) -> str:
    if not record.run.models.provisional:
        return ""
    what = "A reading list" if record.run.kind == "week" else "Passages"
    return (
        f"{what} in the sources’ own words. No language model took part: "
        "everything in quotation marks was chosen by keyword and copied exactly."
    )


def notes(record: Record) -> Iterator[str]:
    return _for_subscribers(record) if record.run.kind == "week" else _for_the_asker(record)


def _for_subscribers(record: Record) -> Iterator[str]:
    """How an issue was made is in its record, unless it was made short-handed."""
    pool, missed = len(record.sources), Counter(absence.member for absence in record.absences)
    if missed:
        yield f"A panel of AI readers weighed {counted(pool, 'story', 'stories')} for this issue."
    for member in record.run.panel.judges:
        if missed[member.id] >= pool > 0:
            yield f"{one_line(member.name)} was absent, and gave no verdicts."
        elif missed[member.id]:
            yield f"{one_line(member.name)} was absent for {missed[member.id]:,} of them."


def _for_the_asker(record: Record) -> Iterator[str]:
    panel = record.run.panel
    members = "sets of keywords" if record.run.models.provisional else "AI personas"
    names = listed(one_line(member.name) for member in panel.judges)
    yield f"The panel weighed {counted(len(record.sources), 'document')}. Its members are {members}: {names}."
    for member in dict.fromkeys(absence.member for absence in record.absences):
        yield f"{one_line(panel.member(member).name)} was absent, and gave no answer."
    yield "“Single source” marks what rests on one document."
