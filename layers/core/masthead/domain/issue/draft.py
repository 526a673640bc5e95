"""The draft. Every word that a model wrote for print is a Sentence in it, so nothing escapes the checks."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Literal

from masthead.domain.articles.article import Level
from masthead.domain.articles.documents import Document, Evidence
from masthead.domain.evidence.prose import Paragraph, Part, Sentence
from masthead.domain.runs.run import Source
from masthead.domain.values import Value

SectionKind = Literal[
    "subject", "thesis", "deep_dive", "column", "reading_stack", "findings", "next_step", "split", "own"
]
_LEVELS: tuple[Level, ...] = ("low", "medium", "high")
_CONNECTIVE = re.compile(r"(?:And|But|So|Yet|Still,|Also,|However,|Instead,|Meanwhile,|Even so,|Worse,)\s+(\w)")
_BACK_REFERENCE = re.compile(r"(?:It|Its|They|Their|He|She|His|Her|This|That|These|Those|Such|Both|Neither)\b")


class Section(Value):
    kind: SectionKind
    articles: tuple[str, ...] = ()  # its sources; a pick's or a column's own comes first
    key: str = ""  # a piece's section of the issue
    title: str = ""  # that section's
    contest: int | None = None  # the place in the challenge of the dispute that it tells
    paragraphs: tuple[Paragraph, ...]
    settled: bool = False  # carried over whole from a revision that the curator has read

    @property
    def is_story(self) -> bool:
        return self.kind in ("deep_dive", "column", "reading_stack")

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph.sentences]

    def part(self, part: Part) -> list[Sentence]:
        return [sentence for paragraph in self.paragraphs if paragraph.part == part for sentence in paragraph.sentences]

    @property
    def headline(self) -> str:
        return " ".join(sentence.text for sentence in self.part("headline"))

    def sources(self, evidence: Evidence) -> dict[str, Document]:
        """Its own, and whichever others it cites."""
        cited = (citation.article for sentence in self.sentences for citation in sentence.citations)
        return {article: evidence[article] for article in sorted({*self.articles, *cited}) if article in evidence}

    def with_paragraphs(self, paragraphs: Iterable[Paragraph]) -> "Section":
        return Section(
            kind=self.kind,
            articles=self.articles,
            key=self.key,
            title=self.title,
            contest=self.contest,
            paragraphs=tuple(paragraphs),
            settled=self.settled,
        )

    def moved_to(self, kind: SectionKind, key: str, title: str) -> "Section":
        return Section(
            kind=kind,
            articles=self.articles,
            key=key,
            title=title,
            contest=self.contest,
            paragraphs=self.paragraphs,
            settled=self.settled,
        )

    def as_settled(self) -> "Section":
        paragraphs = tuple(p.with_sentences(s.as_settled() for s in p.sentences) for p in self.paragraphs)
        return Section(
            kind=self.kind,
            articles=self.articles,
            key=self.key,
            title=self.title,
            contest=self.contest,
            paragraphs=paragraphs,
            settled=True,
        )

    @property
    def has_curators_words(self) -> bool:
        return any(sentence.author == "curator" for sentence in self.sentences)


class Draft(Value):
    sections: tuple[Section, ...]
    no_conclusion: str = ""  # why there is no thesis

    def placed(self) -> Iterator[tuple[Section, Paragraph, Sentence]]:
        for section in self.sections:
            for paragraph in section.paragraphs:
                for sentence in paragraph.sentences:
                    yield section, paragraph, sentence

    @property
    def sentences(self) -> dict[str, Sentence]:
        return {sentence.id: sentence for _, _, sentence in self.placed()}

    def part(self, part: Part) -> list[Sentence]:
        return [sentence for section in self.sections for sentence in section.part(part)]

    @property
    def thesis(self) -> str | None:
        return " ".join(sentence.text for sentence in self.part("thesis")) or None

    def edited(self, edit: Callable[[Paragraph], Sequence[Sentence]]) -> "Draft":
        """The draft with each paragraph's sentences passed through `edit`. Emptied paragraphs go."""
        sections = []
        for section in self.sections:
            paragraphs = (paragraph.with_sentences(edit(paragraph)) for paragraph in section.paragraphs)
            sections.append(section.with_paragraphs(paragraph for paragraph in paragraphs if paragraph.sentences))
        return self.with_sections(sections)

    def with_section(self, place: int, section: Section) -> "Draft":
        return self.with_sections((*self.sections[:place], section, *self.sections[place + 1 :]))

    def with_sections(self, sections: Iterable[Section]) -> "Draft":
        return Draft(sections=tuple(sections), no_conclusion=self.no_conclusion)


def numbered(draft: Draft, retired: Iterable[str] = ()) -> Draft:
    """Give each sentence that lacks an id the next one that is neither in use nor retired."""
    taken = {*draft.sentences, *retired}
    free = (name for number in count(1) if (name := f"s{number}") not in taken)
    return draft.edited(lambda p: [s if s.id else s.with_id(next(free)) for s in p.sentences])


def replaced(draft: Draft, sentence: Sentence) -> Draft:
    return draft.edited(lambda p: [sentence if s.id == sentence.id else s for s in p.sentences])


def without(draft: Draft, sentence_id: str) -> Draft:
    return draft.edited(lambda p: [s for s in p.sentences if s.id != sentence_id])


def pruned(draft: Draft, sentence_id: str) -> Draft:
    """Remove a sentence where no writer has looked at what is left.

    A following sentence loses its opening "But"; one that points back ("That is why…") goes too, since it
    would otherwise seem to speak of something else.
    """

    def edit(paragraph: Paragraph) -> list[Sentence]:
        kept, orphaned = [], False
        for sentence in paragraph.sentences:
            if sentence.id == sentence_id:
                orphaned = True
                continue
            if orphaned and sentence.author == "model" and not sentence.settled:
                if opening := _CONNECTIVE.match(sentence.text):
                    text = opening[1].upper() + sentence.text[opening.end() :]
                    sentence = Sentence(id=sentence.id, text=text, kind=sentence.kind, citations=sentence.citations)
                if _BACK_REFERENCE.match(sentence.text):
                    continue
            orphaned = False
            kept.append(sentence)
        return kept

    return draft.edited(edit)


def certainty(sentence: Sentence, sources: Mapping[str, Source]) -> Level:
    """No fact is surer than its weakest citation, and one publisher alone lowers it a level."""
    cited = [sources[citation.article] for citation in sentence.citations if citation.article in sources]
    levels = [(s.classification.credibility if s.classification else None) or "medium" for s in cited]
    weakest = min((_LEVELS.index(level) for level in levels), default=0)
    return _LEVELS[max(0, weakest - (len({source.publisher for source in cited}) == 1))]
