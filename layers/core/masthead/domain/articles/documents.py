"""Documents are immutable numbered passages; a citation is a document and a number."""

import datetime as dt
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal

from pydantic import Field

from masthead.domain.values import Value, fingerprint

BlockKind = Literal["prose", "heading", "item", "quote", "code", "row"]

_YEAR_AND_MONTH = re.compile(r"/(?P<year>(19|20)\d\d)[/-](0[1-9]|1[0-2])[/-]")


class Block(Value):
    """A paragraph, heading, list item, block quotation or table row. Only older documents hold code listings."""

    kind: BlockKind = "prose"
    sentences: tuple[str, ...]
    speaker: str = Field(default="", exclude_if=lambda speaker: not speaker)  # of a quotation, where it names one


class Document(Value):
    """Text split once into sentences, which are numbered from 1 across its blocks."""

    title: str
    publisher: str
    url: str = ""
    author: str = ""
    published: dt.date | None = None
    blocks: tuple[Block, ...]
    partial: bool = False  # only a teaser could be had
    cut: bool = False  # longer than the limit; the rest was left off

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        return tuple(sentence for block in self.blocks for sentence in block.sentences)

    @cached_property
    def hash(self) -> str:
        return fingerprint(self.model_dump_json())

    @property
    def text(self) -> str:
        return "\n\n".join(" ".join(block.sentences) for block in self.blocks)

    @property
    def earlier_year(self) -> int | None:
        """The year in its address, where its feed gives a later one, as feeds do when a post is moved or edited."""
        found = _YEAR_AND_MONTH.search(self.url)
        if found and self.published and int(found["year"]) < self.published.year:
            return int(found["year"])
        return None

    @property
    def kinds(self) -> list[BlockKind]:
        """For each sentence, the kind of block that it is in."""
        return [block.kind for block in self.blocks for _ in block.sentences]

    def has(self, number: int) -> bool:
        return 1 <= number <= len(self.sentences)

    def sentence(self, number: int) -> str:
        if not self.has(number):
            raise IndexError(f"{self.title!r} has no sentence {number}")
        return self.sentences[number - 1]

    def around(self, number: int, reach: int = 1) -> range:
        """The numbers of a sentence and its neighbours."""
        return range(max(1, number - reach), min(len(self.sentences), number + reach) + 1)


class Citation(Value):
    """A source's id and the number of one of its sentences."""

    article: str
    sentence: int


Evidence = Mapping[str, Document]
"""The documents that may be cited, by source id."""


def exists(citation: Citation, evidence: Evidence) -> bool:
    return citation.article in evidence and evidence[citation.article].has(citation.sentence)


def existing(citations: Iterable[Citation], evidence: Evidence) -> tuple[Citation, ...]:
    """The citations that point at a real sentence, each once, in the order given."""
    return tuple(dict.fromkeys(citation for citation in citations if exists(citation, evidence)))


def passage(citation: Citation, evidence: Evidence) -> str:
    return evidence[citation.article].sentence(citation.sentence)


def publishers(citations: Iterable[Citation], evidence: Evidence) -> tuple[str, ...]:
    return tuple(dict.fromkeys(evidence[c.article].publisher for c in existing(citations, evidence)))
