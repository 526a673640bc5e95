"""Text as people type it, plain or in Markdown."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from masthead.adapters.documents.html_text import limited_blocks_from_html
from masthead.adapters.documents.limits import check_markdown_size, check_text_size, limited
from masthead.domain.articles.documents import Block
from masthead.domain.articles.sentences import split_sentences
from masthead.domain.evidence.manuscript import without_front_matter

SPEAKER = re.compile(r"\s*[A-Z][\w .'-]{0,30}: ")

_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])\s+")
_NOTE = re.compile(r"\[\^[\w-]+\]:?")  # a footnote's mark in Markdown; the note itself stays
_PICTURE = re.compile(r"(?<=data:image/)[\w+.-]+;base64,[\w+/=]+")
_SWALLOWING_TAG = re.compile(
    r"<(title|script|style|textarea|template|noscript|iframe|head|nav|svg|select|button|form|pre|del|s)\b",
    re.IGNORECASE,
)
_WRAPPED = 45  # characters; a shorter line was ended by its writer, not by the margin


def blocks_from_markdown(markdown: str) -> tuple[Block, ...]:
    markdown = _PICTURE.sub("png;", _NOTE.sub("", without_front_matter(markdown)))
    check_markdown_size(markdown)
    parser = MarkdownIt().enable(["table", "strikethrough"])
    tokens = parser.parse(markdown)
    for token in tokens:
        _keep_unclosed_tags_as_words(token.children or [token])
    return limited_blocks_from_html(parser.renderer.render(tokens, parser.options, {}))


def _keep_unclosed_tags_as_words(paragraph: list[Token]) -> None:
    """Prose may speak of a <title> or a <script>, which as a tag would swallow all that follows."""
    markup = [token for token in paragraph if token.type in ("html_inline", "html_block")]
    closed = {name.lower() for token in markup for name in re.findall(r"</(\w+)", token.content)}
    for token in markup:
        token.content = _SWALLOWING_TAG.sub(
            lambda tag: tag[0] if tag[1].lower() in closed else f"&lt;{tag[1]}", token.content
        )


def blocks_from_text(text: str) -> tuple[Block, ...]:
    check_text_size(len(" ".join(text.split())))
    blocks = (
        Block(kind="item", sentences=tuple(split_sentences(paragraph[bullet.end() :])))
        if (bullet := _BULLET.match(paragraph))
        else Block(sentences=tuple(split_sentences(paragraph)))
        for paragraph in _unwrapped(text)
        if paragraph.strip()
    )
    return limited(block for block in blocks if block.sentences)


def _unwrapped(text: str) -> Iterator[str]:
    lines: list[str] = []
    for line in text.splitlines():
        starts_afresh = not line.strip() or _BULLET.match(line) or SPEAKER.match(line)
        if lines and (starts_afresh or (len(lines[-1]) < _WRAPPED and not line.lstrip()[0].islower())):
            yield " ".join(lines)
            lines = []
        lines.append(line)
    yield " ".join(lines)
