"""What the curator is told of a revision. Each thing is told once, by the revision that brought it about."""

from collections.abc import Iterable

from masthead import render
from masthead.domain.curation.in_step import holds
from masthead.domain.curation.paragraphs import prose
from masthead.domain.curation.revisions import cites
from masthead.domain.history.summary import clipped
from masthead.domain.issue.review import Finding
from masthead.domain.record.record import Record
from masthead.steps.context import Context


def revision_notes(context: Context, record: Record) -> list[str]:
    warnings = [f"Warning ({found.audit}): {found.reason}\n  {found.before}" for found in new_warnings(context, record)]
    return [*warnings, *merge_notes(context, record)]


def merge_notes(context: Context, record: Record) -> list[str]:
    """What the revision's changes did to the text around them."""
    conflicts = conflict_notes(render.merged_issue(record).conflicts)
    return [*conflicts, *_words_let_go(record), *_still_drawn_on(context, record)]


def new_warnings(context: Context, record: Record) -> list[Finding]:
    """Those about a sentence that had none in the revision before."""
    earlier = context.runs.open(record.run.parent).review.need().findings if record.run.parent else ()
    read = {finding.before for finding in earlier if not finding.applied}
    return [finding for finding in record.review.findings if not finding.applied and finding.before not in read]


def conflict_notes(paragraphs: Iterable[str]) -> list[str]:
    return [
        "Conflict: a paragraph that you edited was also changed or taken out. Yours is kept, beside any new one. "
        f"Delete what you do not want.\n  {clipped(prose(paragraph))}"
        for paragraph in paragraphs
    ]


def _words_let_go(record: Record) -> list[str]:
    text = render.issue_markdown(record)
    typed = (s for s in record.edit.draft.sentences.values() if s.author == "curator") if record.edit else ()
    return [
        f"These words of yours went with what you took out. They are still in {record.run.parent}.\n  {sentence.text}"
        for sentence in typed
        if not holds(text, sentence)
    ]


def _still_drawn_on(context: Context, record: Record) -> list[str]:
    before = context.runs.open(record.run.parent).plan.need().articles if record.run.parent else ()
    gone = [article for article in before if article not in record.plan.articles]
    lines = [s for s in (*record.draft.part("subject"), *record.draft.part("preview")) if s.author == "curator"]
    return [
        *(
            f"“{record.sources[article].title}” is out, but this may still draw on it.\n  {sentence.text}"
            for article in gone
            for sentence in record.draft.sentences.values()
            if cites(sentence, [article])
        ),
        *(f"A story is out. See that your own line at the top still fits.\n  {line.text}" for line in lines if gone),
    ]
