"""The issue's Markdown: the curator's as they wrote it, with whatever a revision has changed since."""

from collections import Counter
from dataclasses import replace

from masthead.domain.curation.merge import Merged, merge
from masthead.domain.curation.paragraphs import links
from masthead.domain.issue.draft import Draft
from masthead.domain.issue.review import Review
from masthead.domain.record.record import Record
from masthead.render.issue.layout import lay_out
from masthead.render.templating import fill


def merged(record: Record) -> Merged:
    if record.edit is None:
        return Merged(laid_out(record, record.draft))
    before, after = laid_out(record, record.edit.draft), laid_out(record, record.draft)
    return merge(before, record.edit.text, after, record.edit.guarded)


def typed_links(record: Record) -> list[str]:
    if record.edit is None:
        return []
    return list(Counter(links(merged(record).text)) - Counter(links(laid_out(record, record.draft))))


def laid_out(record: Record, draft: Draft) -> str:
    """Without the paragraphs that the curator added, whose places only their own text knows."""
    pieces = draft.with_sections(section for section in draft.sections if section.kind != "own")
    issue = lay_out(replace(record, review=Review(draft=pieces, audits=record.review.audits)))
    return fill("issue.md", record.run.templates, issue=issue)
