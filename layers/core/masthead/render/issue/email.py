"""The e-mail. It is always made from the issue's Markdown, so an edit changes the words and never the design."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from markdown_it.token import Token
from markupsafe import Markup

from masthead.domain.curation.edits import envelope
from masthead.domain.curation.paragraphs import prose
from masthead.domain.record.record import Record
from masthead.render.issue.layout import lay_out
from masthead.render.issue.markdown import escape
from masthead.render.issue.merge_tags import defused, keeping_tags
from masthead.render.issue.parser import Parser
from masthead.render.issue.view import Email, Issue
from masthead.render.templating import fill

LABEL_WORDS = 4  # a longer heading with prose under it is a headline

_ABOUT = "About this issue"
_SANS = "font-family:-apple-system,'Segoe UI',Helvetica,Arial,sans-serif"
_LINE = "1px solid #ddd6c8"
_CELL = f"padding:6px 10px;border-bottom:{_LINE};text-align:left"
_CODE = "font-family:Menlo,Consolas,monospace;font-size:.88em"
_LOOK = {  # a class, for dark colours, and an inline style, which is all that some mail programs keep
    "h1": ("", "margin:0;font-size:34px;line-height:1.1;letter-spacing:-.01em"),
    "h2": (
        "accent rule",
        f"margin:36px 0 12px;padding-top:12px;border-top:{_LINE};{_SANS};font-size:13px;"
        "letter-spacing:.09em;text-transform:uppercase;color:#9c2f1c",
    ),
    "h3": ("", "margin:24px 0 4px;font-size:21px;line-height:1.25"),
    "p": ("", "margin:0 0 14px"),
    "a": ("accent", "color:#9c2f1c"),
    "blockquote": ("rule", "margin:0 0 14px;padding-left:12px;border-left:3px solid #ddd6c8"),
    "hr": ("rule", f"margin:24px 0;border:0;border-top:{_LINE}"),
    "img": ("", "max-width:100%"),
    "table": ("", f"width:100%;margin:0 0 14px;border-collapse:collapse;table-layout:fixed;{_SANS};font-size:15px"),
    "th": ("rule", _CELL),
    "td": ("rule", _CELL),
    "code": ("", f"{_CODE};white-space:pre-wrap"),
    "date": ("ink", f"margin:8px 0 24px;padding-bottom:14px;border-bottom:3px double #201d19;{_SANS};font-size:14px"),
    "headline": ("", "margin:24px 0 16px;font-size:25px;line-height:1.25"),
    "thesis": ("", "margin:0 0 18px;font-size:21px;line-height:1.35"),
    "objection": ("box", "margin:0 0 14px;padding:14px 16px;background:#f6f1e7;font-size:16px"),
    "byline": ("muted", f"margin:0 0 10px;{_SANS};font-size:13px;color:#625c53"),
    "upright": ("", "font-style:normal"),
    "title": ("ink", "color:#201d19;text-decoration-color:#b9b0a0;text-decoration-thickness:1px"),
    "label": ("", f"{_SANS};font-size:15px"),
}


def email(record: Record, markdown: str, *, edited: bool) -> str:
    fields, body = envelope(markdown)
    laid = lay_out(record)
    html = _with_the_footer_last(_html(body), _html(laid.text.footer))
    issue = replace(
        laid,
        subject=_typed_over(laid.subject, fields.get("subject")),
        preview=_typed_over(laid.preview, fields.get("preview")),
        email=_in_parts(html, laid),
        edited=Markup(html if edited else ""),
    )
    page = fill("issue.html", record.run.templates, issue=issue)
    # The curator's words matter more than their design, if their template has no place for an edit.
    is_lost = edited and not (issue.email.body in page and issue.email.end in page)
    return fill("issue.html", {}, issue=issue) if is_lost else page


def _typed_over(written: str, markdown: str | None) -> str:
    return prose(markdown) if markdown and markdown != escape(written) else written


def _with_the_footer_last(html: str, footer: str) -> str:
    """Footnotes are gathered at the very end, which would be below the link to unsubscribe."""
    text, rule, notes = html.rpartition('<hr class="footnotes-sep">')
    return text.removesuffix(footer) + rule + notes + footer if rule and text.endswith(footer) else html


def _in_parts(html: str, issue: Issue) -> Email:
    """A template may replace the header and the notes on the issue, but only while they are as Masthead wrote them."""
    header = _html(f"# {escape(issue.name)}\n\n*{issue.date}*")
    if not html.startswith(header):
        header = ""
    notes = _html("\n\n".join((f"## {_ABOUT}", *map(escape, issue.notes))))
    return Email(*map(Markup, (header, *html.removeprefix(header).partition(notes))))


def _html(markdown: str) -> str:
    def styled(text: str) -> str:
        parser = Parser()
        tokens = parser.parse(text)
        for token, role in _roles(tokens):
            if token.nesting >= 0 and role in _LOOK:
                kind, style = _LOOK[role]
                alignment = f";{token.attrs['style']}" if "style" in token.attrs else ""  # a table's column
                token.attrs |= {name: value for name, value in (("class", kind), ("style", style + alignment)) if value}
        return defused(parser.renderer.render(tokens, parser.options, {}))

    return keeping_tags(markdown, styled)


def _roles(tokens: Sequence[Token]) -> Iterator[tuple[Token, str]]:
    """Each token with its key in _LOOK: its tag, unless it stands where the shipped issue has something special."""
    for at, token in enumerate(tokens):
        if token.type not in ("heading_open", "paragraph_open", "th_open", "td_open"):
            yield token, token.tag
            continue
        inner = [child for child in tokens[at + 1].children or () if child.content or child.tag]
        role = _heading_role(tokens, at) if token.tag == "h2" else token.tag
        if role == "p" and inner:
            role = _paragraph_role(inner, tokens[max(0, at - 3) : at])
        yield token, role
        for child in inner:
            yield child, _inner_role(child, role, is_first=child is inner[0])


def _heading_role(tokens: Sequence[Token], at: int) -> str:
    over_prose = [token.tag for token in tokens[at + 3 : at + 4]] == ["p"]
    return "headline" if over_prose and len(tokens[at + 1].content.split()) > LABEL_WORDS else "h2"


def _paragraph_role(inner: Sequence[Token], above: Sequence[Token]) -> str:
    if inner[0].type == "strong_open" and any(label in inner[1].content for label in ("objection", "Still open")):
        return "objection"
    if not above or above[0].type != "heading_open":
        return "p"
    if (inner[0].type, inner[-1].type) == ("em_open", "em_close"):
        return "date" if above[0].tag == "h1" else "byline"
    return "thesis" if above[1].content in ("The thesis", "No conclusion") else "p"


def _inner_role(token: Token, within: str, *, is_first: bool) -> str:
    if token.tag == "a" and within == "h3":
        return "title"
    if is_first and token.tag == "em" and within in ("date", "byline"):
        return "upright"
    return "label" if is_first and token.tag == "strong" and within in ("p", "objection") else token.tag
