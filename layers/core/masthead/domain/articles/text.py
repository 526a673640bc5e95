"""Which text stands for an article: the feed's or the page's, and how much of it."""

import re
from collections.abc import Iterator, Sequence

from masthead.domain.articles.article import Article
from masthead.domain.articles.documents import Block, Document
from masthead.domain.articles.words import key_words, word_count

WORD_LIMIT = 20_000
BYTE_LIMIT = 360_000  # of blocks as JSON, which leaves room in a stored item for the title and the address

_SHORT_SUMMARY = 400  # words; publishers put whole articles in the summary too
_SHORT_CONTENT = 120
_LEAST_GAIN = 20  # words, and a tenth more, before a page is worth having
_UNRELATED_PAGE = 80  # words; a shorter page that shares nothing with its teaser is an error or a sign-in
_WALL_DENSITY = 0.025

_TRAILS_OFF = re.compile(
    r"(?:…|\.\.\.)[\])]?$|\[(?:…|\.\.\.)\] The post .*$"
    r"|\b(?:(?:read|see) (?:more|on|the (?:full|rest|whole)\b.{0,40})|(?:continue|keep) reading\b.{0,120})\W*$",
    re.IGNORECASE,
)
_WALL_TERM = re.compile(r"cookie|consent|privacy|subscri|javascript|browser|captcha|password|personali[sz]ed")


def words(blocks: Sequence[Block]) -> int:
    return word_count(_text(blocks))


def is_teaser(blocks: Sequence[Block], *, summary_only: bool) -> bool:
    return words(blocks) < (_SHORT_SUMMARY if summary_only else _SHORT_CONTENT) or trails_off(blocks)


def trails_off(blocks: Sequence[Block]) -> bool:
    return bool(_TRAILS_OFF.search(_text(blocks)[-400:]))


def page_is_better(page: Sequence[Block], teaser: Sequence[Block], title: str) -> bool:
    """A better page says more, and is the article rather than a wall in front of it.

    No phrase alone condemns a page: a free article may be about cookies, or end by asking for subscribers. A wall
    is dense in such words where the teaser had none.
    """
    if words(page) < max(words(teaser) * 1.1, words(teaser) + _LEAST_GAIN):
        return False
    promised = set(key_words(f"{title} {_text(teaser)}"))
    found = key_words(_text(page))
    related = len(promised.intersection(found)) * 2 >= len(promised) > 0
    if related and words(page) >= _SHORT_SUMMARY:
        return True
    subjects = {match[0] for term in promised if (match := _WALL_TERM.match(term))}
    wall_terms = sum(match[0] not in subjects for term in found if (match := _WALL_TERM.match(term)))
    if wall_terms > 1 and wall_terms >= _WALL_DENSITY * (words(page) - related * words(teaser)):
        return False
    return related or words(page) >= _UNRELATED_PAGE


def document(article: Article, blocks: Sequence[Block], *, partial: bool) -> Document:
    kept = tuple(_within_limits(blocks))
    cut = kept != tuple(blocks)
    return Document(
        title=article.title,
        publisher=article.publisher,
        url=article.url,
        author=article.author,
        published=article.published.date() if article.published else None,
        blocks=kept,
        partial=partial,
        cut=cut,
    )


def _within_limits(blocks: Sequence[Block]) -> Iterator[Block]:
    words_left, bytes_left = WORD_LIMIT, BYTE_LIMIT
    for block in blocks:
        bytes_left -= len('{"kind":"heading","sentences":[]},') + len(
            f',"speaker":"{block.speaker}"'.encode() if block.speaker else b""
        )
        for count, sentence in enumerate(block.sentences):
            words_left -= word_count(sentence)
            bytes_left -= len(f'"{sentence}",'.encode()) + sentence.count('"') + sentence.count("\\")
            if words_left < 0 or bytes_left < 0:
                if count:
                    yield Block(kind=block.kind, sentences=block.sentences[:count], speaker=block.speaker)
                return
        yield block


def _text(blocks: Sequence[Block]) -> str:
    return " ".join(sentence for block in blocks for sentence in block.sentences)
