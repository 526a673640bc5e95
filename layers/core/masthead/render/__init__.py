"""Pure renderings of a stored run. Each imports what it needs when called, so importing this costs nothing."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from masthead.domain.record.record import Record


def files(record: "Record") -> dict[str, str]:
    """A run's outputs, by file name."""
    email = {"issue.html": issue_html(record)} if record.run.kind == "week" else {}
    return {**markdown_file(record), **email, "record.html": record_html(record), "record.json": record_json(record)}


def markdown_file(record: "Record") -> dict[str, str]:
    """The one output that a curator edits, by its name."""
    if record.run.kind == "ask":
        from masthead.render.ask.report import report_markdown

        return {"report.md": report_markdown(record)}
    return {"issue.md": issue_markdown(record)}


def issue_markdown(record: "Record") -> str:
    if record.edit:
        from masthead.render.issue.edited import edited_markdown

        return edited_markdown(record, record.edit, lambda unedited: _issue("issue.md", unedited))
    return _issue("issue.md", record)


def issue_html(record: "Record") -> str:
    if record.edit:
        from masthead.render.issue.edited import edited_html

        return edited_html(record, issue_markdown(record))
    return _issue("issue.html", record)


def subject(record: "Record") -> str:
    """The subject line, as one line of plain text."""
    from masthead.render.issue.layout import lay_out

    return lay_out(record).subject


def record_html(record: "Record") -> str:
    from masthead.render.record.page import record_page

    return record_page(record)


def record_json(record: "Record") -> str:
    import json

    from masthead.render.record.data import record_data

    return json.dumps(record_data(record), indent=1, ensure_ascii=False) + "\n"


def check_templates(templates: Mapping[str, str]) -> None:
    """Raise MastheadError if one of the curator's templates would fail on an issue."""
    from masthead.render.issue.specimen import SPECIMENS
    from masthead.render.templating import REPLACEABLE, check_names, fill

    check_names(templates)
    for name in REPLACEABLE:
        for issue in SPECIMENS if name in templates else ():
            fill(name, templates, issue=issue)


def _issue(name: str, record: "Record") -> str:
    from masthead.render.issue.layout import lay_out
    from masthead.render.templating import fill

    return fill(name, record.run.templates, issue=lay_out(record))
