"""The edit of the whole issue: without its sources, since whoever has read them misses what is unexplained."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from masthead.domain.evidence.prose import Paragraph, Sentence
from masthead.domain.issue.draft import Draft, Section
from masthead.domain.runs.run import Run, Source
from masthead.prompts.prose import MOST_SENTENCES, within_limit
from masthead.prompts.question import SENTENCE_LIMIT, Form, Question

_FLOWING = ("opening", "body", "open", "do")  # the parts that may be cut, or split in two


class EditedSentence(Form):
    was: list[str]
    text: str

    def sentence(self, known: Mapping[str, Sentence]) -> Sentence | None:
        """New wording rests on whatever the old sentences rested on."""
        old = [known[name] for name in self.was if name in known]
        if not (text := " ".join(self.text.split())):
            return old[0].with_id("") if old else None
        citations = within_limit(citation for sentence in old for citation in sentence.citations)
        is_fact = any(sentence.kind == "fact" for sentence in old)
        new = Sentence(text=text, kind="fact" if is_fact else "opinion", citations=citations)
        return new if len(text) <= SENTENCE_LIMIT else None


class EditedParagraph(Form):
    sentences: list[EditedSentence]


class Change(Form):
    paragraph: str
    becomes: list[EditedParagraph]


class Changes(Form):
    notes: list[str]  # nothing uses them: they make the model look for the faults before it edits
    changes: list[Change]


@dataclass(frozen=True, kw_only=True)
class EditIssue(Question[Changes]):
    form, template, job, max_tokens = Changes, "issue/edit.md", "edit", 12_000

    run: Run
    draft: Draft
    sources: Mapping[str, Source]

    def edited(self, reply: Changes) -> Draft:
        """A paragraph is named by its section's number and its own, as in `3.2`."""
        changes = {change.paragraph: change for change in reply.changes}
        sections = []
        for place, section in enumerate(self.draft.sections):
            edited = section.with_paragraphs(
                new
                for number, paragraph in enumerate(section.paragraphs, 1)
                for new in self._changed(paragraph, changes.get(f"{place}.{number}"), section)
            )
            emptied = _has_facts(section) and not _has_facts(edited)
            sections.append(section if emptied or len(edited.sentences) > 2 * MOST_SENTENCES else edited)
        return self.draft.with_sections(sections)

    def _changed(self, paragraph: Paragraph, change: Change | None, section: Section) -> Iterator[Paragraph]:
        if change is None or paragraph.is_fixed:
            yield paragraph
            return
        known = {sentence.id: sentence for sentence in section.sentences}
        rewritten = ([new for each in part.sentences if (new := each.sentence(known))] for part in change.becomes)
        paragraphs = [paragraph.with_sentences(sentences) for sentences in rewritten if sentences]
        yield from paragraphs if paragraph.part in _FLOWING else paragraphs[:1] or [paragraph]


def _has_facts(section: Section) -> bool:
    return any(sentence.kind == "fact" for sentence in section.sentences)
