"""What an issue or a report says of how it was made."""

from collections import Counter
from collections.abc import Iterator

from masthead.domain.record.record import Record
from masthead.domain.values import counted
from masthead.render.text import one_line
from masthead.render.wording import wording


def caution(record: Record) -> str:
    if not record.run.models.provisional:
        return ""
    return (
        f"{wording(record.run).quoted_only} in the sources’ own words. No language model took part: "
        "everything in quotation marks was chosen by keyword and copied exactly."
    )


def notes(record: Record) -> Iterator[str]:
    """How an issue was made is in its record, unless it was made short-handed."""
    pool, missed = len(record.sources), Counter(absence.member for absence in record.absences)
    if missed:
        yield f"A panel of AI readers weighed {counted(pool, 'story', 'stories')} for this issue."
    for member in record.run.panel.judges:
        if missed[member.id] >= pool > 0:
            yield f"{one_line(member.name)} was absent, and gave no verdicts."
        elif missed[member.id]:
            yield f"{one_line(member.name)} was absent for {missed[member.id]:,} of them."
