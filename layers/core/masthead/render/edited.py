"""An issue that the curator has edited: their Markdown as they wrote it, and an e-mail made from it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from masthead.domain.draft import Edit
from masthead.domain.edits import envelope, merged
from masthead.domain.record import Record
from masthead.render.layout import lay_out
from masthead.render.templating import as_text, fill
from masthead.render.text import web_address

_SANS = "font-family:-apple-system,'Segoe UI',Helvetica,Arial,sans-serif"
_LOOK = {  # a tag's class, for dark colours, and its inline style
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
}


def edited_markdown(record: Record, edit: Edit, unedited: Callable[[Record], str]) -> str:
    as_edited = replace(record, review=record.review.model_copy(update={"draft": edit.draft}))
    return merged(unedited(as_edited), edit.text, unedited(record))


def edited_html(record: Record, markdown: str) -> str:
    parser = _Parser("js-default")  # raw HTML stays text
    parser.add_render_rule("text", lambda renderer, tokens, at, options, env: as_text(tokens[at].content))
    tokens = parser.parse(envelope(markdown)[1])
    for token in _flattened(tokens):
        if token.nesting >= 0 and token.tag in _LOOK:
            token.attrs |= {
                name: value for name, value in zip(("class", "style"), _LOOK[token.tag], strict=True) if value
            }
    body = Markup(parser.renderer.render(tokens, parser.options, {}))
    issue = replace(lay_out(record), edited=body)
    page = fill("issue.html", record.run.templates, issue=issue)
    # The curator's words matter more than their design, if their template has no place for an edit.
    return page if body in page else fill("issue.html", {}, issue=issue)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(web_address(url)) or url.startswith("mailto:")


def _flattened(tokens: Iterable[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        yield from token.children or ()
