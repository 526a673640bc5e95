"""The sentences of a Markdown draft that could be claims. Headings, code and bare links are not."""

import re
from collections.abc import Iterable, Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from masthead.domain.articles.sentences import split_sentences
from masthead.domain.evidence.words import plain

# Characters that cannot be in the parser's output stand for the markup that matters here.
_LINK, _END_LINK, _BOLD = "\x01", "\x02", "\x03"
_MARKS = {"link_open": _LINK, "link_close": _END_LINK, "strong_open": _BOLD, "strong_close": _BOLD}
_MARKS |= {"softbreak": " ", "hardbreak": " "}
_A_LINK = f"{_LINK}[^{_LINK}{_END_LINK}]*{_END_LINK}"
_SOURCE_NOTE = re.compile(rf" ?\((?:{_A_LINK}(?:[,;] )?)+\)|\[\^\w+\]:?")
_LABEL = re.compile(rf"^{_BOLD}[^{_BOLD}\d]{{1,60}}(?::{_BOLD}|{_BOLD}:)")
_LINKS_ALONE = re.compile(rf"(?:{_A_LINK}|https?://\S++|\b(?:On|and|or)\b|[^\w{_LINK}])*+")
_MARKUP = re.compile(r"<!--.*?(?:-->|$)|<(script|style|h[1-6])\b.*?(?:</\1>|$)|<[^<>]*>", re.DOTALL | re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n|[ \t-] .*\n)+---\n")
_CONTROL = re.compile("[\x01-\x03\ufeff]")
_GAP = re.compile(r"(?<=[”\"]) … (?=[“\"])")


def paragraphs_of(markdown: str, without: Iterable[str] = ()) -> list[list[str]]:
    """Each one's sentences as a reader sees them: without its bold label or their linked sources."""
    left_out = set(map(plain, without))
    paragraphs = (
        [
            sentence
            for run in _GAP.split(paragraph)
            for sentence in _with_quotations_whole(split_sentences(run))
            if any(map(str.isalnum, sentence)) and plain(sentence) not in left_out
        ]
        for paragraph in _paragraphs(markdown)
    )
    return list(filter(None, paragraphs))


def sentences_of(markdown: str) -> list[str]:
    return [sentence for paragraph in paragraphs_of(markdown) for sentence in paragraph]


def without_front_matter(markdown: str) -> str:
    return _FRONT_MATTER.sub("", markdown)


def _paragraphs(markdown: str) -> Iterator[str]:
    markdown = without_front_matter(_CONTROL.sub("", markdown).replace("\r\n", "\n"))
    tokens = MarkdownIt().enable("table").parse(markdown)
    cells: list[str] = []
    for place, token in enumerate(tokens):
        if token.type == "html_block":
            yield _MARKUP.sub(" ", token.content)
        elif token.type == "paragraph_open":
            yield _prose(tokens[place + 1])
        elif token.type == "td_open":
            cells.append(_prose(tokens[place + 1]))
        elif token.type == "tr_close":
            yield " | ".join(filter(None, cells))
            cells = []


def _prose(inline: Token) -> str:
    marked = "".join(
        child.content if child.type in ("text", "code_inline") else _MARKS.get(child.type, "")
        for child in inline.children or ()
    )
    marked = _SOURCE_NOTE.sub("", _LABEL.sub("", marked))
    return "" if _LINKS_ALONE.fullmatch(marked) else _CONTROL.sub("", marked)


def _with_quotations_whole(sentences: Sequence[str]) -> Iterator[str]:
    """A quotation of several sentences stays in one piece, or its middle would not be seen as quoted."""
    held: list[str] = []
    inside = False
    for sentence in sentences:
        held.append(sentence)
        inside ^= sum(map(sentence.count, '"“”')) % 2 == 1
        if not inside:
            yield " ".join(held)
            held = []
    yield from held
