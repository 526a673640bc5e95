"""The view's values as Markdown, escaped only where a character would otherwise be read as syntax."""

import re

from masthead.render.issue.view import Link, Paragraph, Span
from masthead.render.text import one_line

# Several Markdown dialects print the backslash of \< and \&, so those become entities.
_ENTITY = re.compile(r"&(?=#?\w+;)")
_TAG = re.compile(r"<(?!\s)")
_ADDRESS = re.compile(r":(?=//)")  # a bare one would become a link
_INLINE = re.compile(
    r"""
      [\\`*\[\]]
    | (?<=\])\(
    | (?<![^\W_])_ | _(?![^\W_])  # inside a word an underscore is only an underscore
    | (?<=[^\s(])~ | (?<=\()~(?!\w)  # a tilde that could close a strike-through, unlike "~5"
    | (?<=\{)[{%\#] | (?<=\})\}  # newsletter services run their own templates over what is pasted
    | ^\| | (?<=%%)\{  # likewise: after a template's own asterisk, a bar begins one of Mailchimp's tags
    | (?<=\s)\#(?=\#*$)  # would close a heading
    """,
    re.VERBOSE,
)
_BLOCK = re.compile(r"^(?:\d+(?=[.)](?:\s|$))|(?=[#>]|[-+](?:\s|$)|--))")


def escape(text: str) -> str:
    text = _TAG.sub("&lt;", _ENTITY.sub("&amp;", one_line(text)))
    return _BLOCK.sub(r"\g<0>\\", _INLINE.sub(r"\\\g<0>", _ADDRESS.sub("&#58;", text)), count=1)


def link(source: Link) -> str:
    return f"[{escape(source.text)}]({source.url})" if source.url else escape(source.text)


def line(paragraph: Paragraph) -> str:
    """A paragraph, always on one line."""
    words = " ".join(_span(span) for span in paragraph.spans)
    if paragraph.single_source:
        words += " *Single source.*"
    return f"**{escape(paragraph.label)}:** {words}" if paragraph.label else words


def _span(span: Span) -> str:
    text = escape(f"“{span.text}”" if span.quoted else span.text)
    sources = f" ({', '.join(map(link, span.sources))})" if span.sources else ""
    return ("… " if span.after_gap else "") + text + sources
