"""Words for print: sentences that carry their citations, in paragraphs."""

from collections.abc import Iterable
from typing import Literal

from masthead.domain.articles.documents import Citation, Evidence, passage
from masthead.domain.values import Value

Part = Literal[
    # in the subject section
    "subject",
    "preview",
    # in the thesis section
    "thesis",
    "opening",
    "objection",  # or at the end of the lead piece
    # in a piece
    "headline",
    "body",
    "open",  # the other side of a dispute that is unresolved
    "do",
    # in a piece of format 1
    "happened",
    "matters",
    "caveat",
    # in a report's next step
    "find_out",
    "from_whom",
    "doubt",
    # in a split
    "proposition",
    "affirm",
    "deny",
]
Author = Literal["model", "source", "code", "curator"]
"""`source` is a whole sentence that code copied from the one citation; it prints as a quotation."""


class Sentence(Value):
    id: str = ""  # given by `numbered`
    text: str
    kind: Literal["fact", "opinion"]
    citations: tuple[Citation, ...] = ()
    author: Author = "model"
    settled: bool = False  # carried over from a revision that the curator has read

    @property
    def untouchable(self) -> bool:
        """A check may warn about it, and no more."""
        return self.settled or self.author == "curator"

    def with_id(self, new_id: str) -> "Sentence":
        return Sentence(
            id=new_id,
            text=self.text,
            kind=self.kind,
            citations=self.citations,
            author=self.author,
            settled=self.settled,
        )

    def as_fact(self, citations: Iterable[Citation]) -> "Sentence":
        return Sentence(
            id=self.id,
            text=self.text,
            kind="fact",
            citations=tuple(citations),
            author=self.author,
            settled=self.settled,
        )

    def as_settled(self) -> "Sentence":
        return Sentence(
            id=self.id, text=self.text, kind=self.kind, citations=self.citations, author=self.author, settled=True
        )


class Paragraph(Value):
    part: Part = "body"
    member: str | None = None  # whose view it is
    sentences: tuple[Sentence, ...]

    @property
    def text(self) -> str:
        return as_printed(self.sentences)

    @property
    def is_fixed(self) -> bool:
        """Not for the edit: the members answered the thesis as it is worded, and the curator has read the rest."""
        return self.part == "thesis" or any(sentence.untouchable for sentence in self.sentences)

    def with_sentences(self, sentences: Iterable[Sentence]) -> "Paragraph":
        return Paragraph(part=self.part, member=self.member, sentences=tuple(sentences))


def as_printed(sentences: Iterable[Sentence]) -> str:
    return " ".join(f"“{s.text}”" if s.author == "source" else s.text for s in sentences)


def quotation(citation: Citation, evidence: Evidence) -> Sentence:
    """Models cite sentence numbers; code supplies the quoted words."""
    return Sentence(text=passage(citation, evidence), kind="fact", citations=(citation,), author="source")
