"""How a model gives words for print: in paragraphs, each sentence with its citations."""

from collections.abc import Iterable
from typing import Annotated, Literal

from masthead.domain.articles.documents import Citation, Evidence, existing
from masthead.domain.evidence.prose import Paragraph, Part, Sentence, quotation
from masthead.prompts.question import SENTENCE_LIMIT, Form, Lower

MOST_SENTENCES = 45  # in one piece: half as many again as the longest needs
MOST_CITATIONS = 8  # for one sentence


class Line(Form):
    """One sentence. For a `quote`, cite one sentence and leave the text empty."""

    kind: Annotated[Literal["fact", "opinion", "quote"], Lower]
    citations: list[Citation]
    text: str

    def sentence(self, evidence: Evidence) -> Sentence | None:
        """None when there is no sentence to print. A fact keeps its false citations, for the checks to find."""
        real = existing(self.citations, evidence)[:MOST_CITATIONS]
        if self.kind == "quote" and real:
            return quotation(real[0], evidence)
        if not 0 < len(text := " ".join(self.text.split())) <= SENTENCE_LIMIT:
            return None
        if self.kind == "opinion":
            return Sentence(text=text, kind="opinion", citations=real)
        return Sentence(text=text, kind="fact", citations=tuple(dict.fromkeys(self.citations))[:MOST_CITATIONS])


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
