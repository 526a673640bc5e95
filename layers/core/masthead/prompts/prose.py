"""How a model gives words for print: in paragraphs, each sentence with its citations."""

from collections.abc import Iterable
from itertools import islice, zip_longest
from typing import Annotated, Literal

from masthead.domain.articles.documents import Citation, Evidence, existing
from masthead.domain.evidence.prose import Paragraph, Part, Sentence, quotation
from masthead.prompts.question import SENTENCE_LIMIT, Form, Lower

MOST_SENTENCES = 45  # in one piece: half as many again as the longest needs
MOST_CITATIONS = 8  # for one sentence


def within_limit(citations: Iterable[Citation]) -> tuple[Citation, ...]:
    """Each once. If there are too many, the sources take turns, so that one cannot crowd out another."""
    by_source: dict[str, list[Citation]] = {}
    given = dict.fromkeys(citations)
    for citation in given:
        by_source.setdefault(citation.article, []).append(citation)
    in_turn = (citation for turn in zip_longest(*by_source.values()) for citation in turn if citation)
    kept = set(islice(in_turn, MOST_CITATIONS))
    return tuple(citation for citation in given if citation in kept)


class Line(Form):
    """One sentence. For a `quote`, cite one sentence and leave the text empty."""

    kind: Annotated[Literal["fact", "opinion", "quote"], Lower]
    citations: list[Citation]
    text: str

    def sentence(self, evidence: Evidence) -> Sentence | None:
        """None when there is no sentence to print. A fact keeps its false citations, for the checks to find."""
        real = within_limit(existing(self.citations, evidence))
        if self.kind == "quote" and real:
            return quotation(real[0], evidence)
        if not 0 < len(text := " ".join(self.text.split())) <= SENTENCE_LIMIT:
            return None
        if self.kind == "opinion":
            return Sentence(text=text, kind="opinion", citations=real)
        return Sentence(text=text, kind="fact", citations=within_limit(self.citations))


class Passage(Form):
    """One paragraph."""

    sentences: list[Line]


def paragraphs(passages: Iterable[Passage], part: Part, evidence: Evidence) -> list[Paragraph]:
    written, room = [], MOST_SENTENCES
    for passage in passages:
        if sentences := [sentence for line in passage.sentences if (sentence := line.sentence(evidence))][:room]:
            written.append(Paragraph(part=part, sentences=tuple(sentences)))
            room -= len(sentences)
    return written
