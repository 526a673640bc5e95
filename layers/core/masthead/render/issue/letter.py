"""An issue on its way out: for a newsletter service's API, or for pasting."""

from markupsafe import Markup

from masthead import render
from masthead.domain.curation.edits import envelope
from masthead.domain.curation.paragraphs import prose
from masthead.domain.record.record import Record
from masthead.ports.delivery import Letter
from masthead.render.issue.layout import lay_out
from masthead.render.issue.markdown import escape
from masthead.render.issue.merge_tags import keeping_tags
from masthead.render.issue.paste import markdown_without_tags, plain_html, without_tags
from masthead.render.templating import fill, own_script


def letter(record: Record, issue: str) -> Letter:
    subject, preview, markdown = _parts(record)
    return Letter(
        issue=issue,
        subject=subject,
        preview=preview,
        markdown=markdown_without_tags(markdown),
        page=render.issue_html(record),
        plain=plain_html(markdown, linked_notes=True),
    )


def paste_body(markdown: str) -> str:
    """What goes on the clipboard, for an issue's text."""
    return plain_html(envelope(markdown)[1], linked_notes=False)


def paste_page(record: Record) -> str:
    subject, preview, markdown = _parts(record)
    body = Markup(plain_html(markdown, linked_notes=False))
    return fill("paste.html", {}, subject=subject, preview=preview, body=body, **own_script("paste.js"))


def _parts(record: Record) -> tuple[str, str, str]:
    """The subject and the preview as text, and the body as Markdown."""
    issue, (fields, body) = lay_out(record), envelope(render.issue_markdown(record))
    return _line(issue.subject, fields.get("subject")), _line(issue.preview, fields.get("preview")), body


def _line(text: str, markdown: str | None) -> str:
    """Only the Markdown tells a tag that the curator typed from one that an article held."""
    if markdown and markdown != escape(text):
        return keeping_tags(markdown, lambda typed: without_tags(prose(typed)))
    return without_tags(text)
