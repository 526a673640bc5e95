"""An issue that the curator has edited: their Markdown as they wrote it, and an e-mail made from it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from masthead.domain.curation.edits import envelope
from masthead.domain.curation.merge import Merged, merge
from masthead.domain.curation.paragraphs import links
from masthead.domain.issue.draft import Draft
from masthead.domain.issue.review import Review
from masthead.domain.record.record import Record
from masthead.render.issue.layout import lay_out
from masthead.render.templating import as_text, fill
from masthead.render.text import web_address

_SANS = "font-family:-apple-system,'Segoe UI',Helvetica,Arial,sans-serif"
_LOOK = {  # a class, for dark colours, and an inline style
    "h1": ("", "margin:0 0 8px;font-size:34px;line-height:1.1;letter-spacing:-.01em"),
    "h2": (
        "accent rule",
        f"margin:36px 0 12px;padding-top:12px;border-top:1px solid #ddd6c8;{_SANS};font-size:13px;"
        "letter-spacing:.09em;text-transform:uppercase;color:#9c2f1c",
    ),
    "h3": ("", "margin:24px 0 4px;font-size:21px;line-height:1.25"),
    "p": ("", "margin:0 0 14px"),
    "a": ("accent", "color:#9c2f1c"),
    "blockquote": ("rule", "margin:0 0 14px;padding-left:12px;border-left:3px solid #ddd6c8"),
    "img": ("", "max-width:100%"),
    "byline": ("muted", f"margin:0 0 10px;{_SANS};font-size:13px;color:#625c53"),
    "thesis": ("", "margin:0 0 18px;font-size:21px;line-height:1.35"),
    "headline": ("ink", "color:#201d19;text-decoration-color:#b9b0a0;text-decoration-thickness:1px"),
    "source": ("accent", f"{_SANS};font-size:14px;color:#9c2f1c"),
    "label": ("", f"{_SANS};font-size:15px"),
}
_THESIS = ("the thesis", "no conclusion")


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


def edited_html(record: Record, markdown: str) -> str:
    parser = _Parser("js-default")  # raw HTML stays text
    parser.add_render_rule("text", lambda renderer, tokens, at, options, env: as_text(tokens[at].content))
    tokens = parser.parse(envelope(markdown)[1])
    for token, role in _roles(tokens):
        if token.nesting >= 0 and role in _LOOK:
            token.attrs |= {name: value for name, value in zip(("class", "style"), _LOOK[role], strict=True) if value}
    body = Markup(parser.renderer.render(tokens, parser.options, {}))
    issue = replace(lay_out(record), edited=body)
    page = fill("issue.html", record.run.templates, issue=issue)
    # The curator's words matter more than their design, if their template has no place for an edit.
    return page if body in page else fill("issue.html", {}, issue=issue)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(web_address(url)) or url.startswith("mailto:")


def _roles(tokens: Sequence[Token]) -> Iterator[tuple[Token, str]]:
    """Each token with its key in _LOOK: its tag, unless it stands where the shipped issue has something special."""
    heading = None  # the one directly above
    for token, following in pairwise(tokens):
        inner = [child for child in following.children or () if child.content or child.tag]
        role = token.tag
        if token.type == "paragraph_open" and heading is not None and inner:
            italic = (inner[0].type, inner[-1].type) == ("em_open", "em_close")
            role = "byline" if italic else "thesis" if heading.casefold() in _THESIS else role
        yield token, role
        in_heading = token.type == "heading_open"
        link = "headline" if in_heading else "source" if role == "thesis" else "a"
        for child in inner:
            is_label = child is inner[0] and child.type == "strong_open" and not in_heading
            yield child, link if child.tag == "a" else "label" if is_label else child.tag
        if token.nesting > 0:
            heading = following.content if in_heading else None
