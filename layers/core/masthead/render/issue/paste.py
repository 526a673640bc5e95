"""The issue for another service's editor, which has styles of its own and runs its own templates over the text."""

import re
from collections.abc import Sequence

from markdown_it.token import Token

from masthead.render.issue.merge_tags import keeping_tags
from masthead.render.issue.parser import Parser

# Where a tag begins: Liquid's and Django's {{, {% and {#, Mailchimp's *| and Ghost's %%{.
_TAG = re.compile(r"(?<=\{)(?=[{%#])|(?<=\*)(?=\|)|(?<=%%)(?=\{)")
_ESCAPED_TAG = re.compile(r"(?<=\{)\\(?=[{%#])")
_JOINER = "\N{WORD JOINER}"  # invisible; unlike an entity or a backslash, it outlasts an editor's conversions


def without_tags(text: str) -> str:
    return _TAG.sub(_JOINER, text)


def markdown_without_tags(markdown: str) -> str:
    """An article's braces were escaped when it was written. The curator's own tags were not, and still work."""
    return _ESCAPED_TAG.sub(_JOINER, markdown)


def plain_html(markdown: str, *, linked_notes: bool) -> str:
    """No styles, and no raw HTML. Pasting loses the anchors that a linked note needs."""

    def mark(renderer: object, tokens: Sequence[Token], at: int, *rest: object) -> str:
        number = tokens[at].meta["id"] + 1
        return f'<sup><a href="#note-{number}">[{number}]</a></sup>' if linked_notes else f"[{number}]"

    def note(renderer: object, tokens: Sequence[Token], at: int, *rest: object) -> str:
        return f'<li id="note-{tokens[at].meta["id"] + 1}">'

    parser = Parser()
    parser.add_render_rule("footnote_ref", mark)
    parser.add_render_rule("footnote_open", note)
    parser.add_render_rule("footnote_anchor", lambda *_: "")
    parser.add_render_rule("footnote_block_open", lambda *_: '<hr>\n<ol class="notes">\n')
    parser.add_render_rule("footnote_block_close", lambda *_: "</ol>\n")
    return keeping_tags(markdown, lambda text: without_tags(parser.render(text)))
