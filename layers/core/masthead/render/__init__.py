"""Pure renderings of a stored run. Each imports what it needs when called, so importing this costs nothing."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, assert_never

if TYPE_CHECKING:
    from masthead.domain.curation.merge import Merged
    from masthead.domain.record.record import Record

RECORD_FILES = ("record.html", "record.json")


def files(record: "Record", on_fault: Callable[[str], None] | None = None) -> dict[str, str]:
    """A run's outputs, by file name. With `on_fault` to tell, a record that cannot be drawn withholds nothing else."""
    made = {name: draw(record) for name, draw in _outputs(record).items()}
    for name, draw in zip(RECORD_FILES, (record_html, record_json), strict=True):
        try:
            made[name] = draw(record)
        except Exception as fault:
            if on_fault is None:
                raise
            on_fault(f"{name} could not be drawn ({fault!r}). That is a fault in Masthead; the other files are whole.")
    return made


def markdown_file(record: "Record") -> dict[str, str]:
    """The one output that a curator edits, by its name."""
    return {name: draw(record) for name, draw in _outputs(record).items() if name.endswith(".md")}


def _outputs(record: "Record") -> dict[str, Callable[["Record"], str]]:
    match record.run.kind:
        case "week":
            return {"issue.md": issue_markdown, "issue.html": issue_html, "paste.html": paste_html}
        case "ask":
            return {"report.md": report_markdown}
        case "each":
            from masthead.render.ask.ranking import ranking_csv, ranking_markdown

            return {"report.md": ranking_markdown, "ranking.csv": ranking_csv}
    assert_never(record.run.kind)


def report_markdown(record: "Record") -> str:
    from masthead.render.ask.report import report_markdown

    return report_markdown(record)


def issue_markdown(record: "Record") -> str:
    return merged_issue(record).text


def merged_issue(record: "Record") -> "Merged":
    """The curator's text, if they have edited the issue, with what this revision changed."""
    from masthead.render.issue.edited import merged

    return merged(record)


def typed_links(record: "Record") -> list[str]:
    """The addresses that the curator has typed into the issue."""
    from masthead.render.issue.edited import typed_links

    return typed_links(record)


def issue_html(record: "Record") -> str:
    from masthead.render.issue.email import email

    return email(record, issue_markdown(record), edited=record.edit is not None)


def email_html(record: "Record", markdown: str) -> str:
    """The e-mail that this text would make."""
    from masthead.render.issue.email import email

    return email(record, markdown, edited=record.edit is not None or markdown != issue_markdown(record))


def paste_html(record: "Record") -> str:
    """A page from which to copy the issue into Substack's or beehiiv's editor."""
    from masthead.render.issue.letter import paste_page

    return paste_page(record)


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
