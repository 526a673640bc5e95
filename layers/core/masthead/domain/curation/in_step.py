"""The draft brought into step with the curator's text, as well as can be.

This gives the record receipts for their words, and lets a later revision change one piece and leave the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from masthead.domain.curation.edits import envelope
from masthead.domain.curation.paragraphs import became, is_footnote, is_heading, likeness, paragraphs, prose, words
from masthead.domain.evidence.manuscript import sentences_of
from masthead.domain.evidence.prose import Paragraph, Sentence
from masthead.domain.issue.draft import Draft, Section
from masthead.domain.voice.rewordings import Rewording

OWN_WORDS = "The curator’s own words"

Written = Callable[[str], Sentence]
"""Makes a sentence of the draft from some of the curator's words, finding its evidence."""
Place = tuple[int, int]
"""A paragraph of the draft: its section's number, and its own."""


class Alignment:
    """Where each paragraph of `draft` was `printed`, and what became of it in `edited`."""

    def __init__(self, draft: Draft, printed: str, edited: str) -> None:
        self._draft = draft
        (self._old_fields, old_body), (self._new_fields, new_body) = envelope(printed), envelope(edited)
        self._old, self._new = paragraphs(old_body), paragraphs(new_body)
        self._became = became(self._old, self._new)
        self._printed_at = _printed_at(draft, self._old)
        self._added = [text for m, text in enumerate(self._new) if m not in self._became.values()]

    def draft(self, written: Written) -> Draft:
        """A piece that was cut has no paragraphs. Pieces follow the edited order within their section."""
        edited: dict[Place, Paragraph] = {}
        for at, places in self._by_printed_paragraph().items():
            was = [self._draft.sections[s].paragraphs[p] for s, p in places]
            edited |= zip(places, _edited(was, self._old[at], self._now(at), written), strict=True)

        sections = []
        for s, section in enumerate(self._draft.sections):
            kept = [now for p, was in enumerate(section.paragraphs) if (now := edited.get((s, p), was)).sentences]
            if section.kind == "subject":
                kept = self._subject(section)
            sections.append(section.with_paragraphs(() if self._is_cut(s) else kept))

        own = [paragraph for section in sections if section.kind == "own" for paragraph in section.paragraphs]
        own += [Paragraph(sentences=new) for text in self._added if (new := tuple(map(written, sentences_of(text))))]
        ordered = [sections[s] for s in self._order() if sections[s].kind != "own"]
        if own:
            ordered.append(Section(kind="own", title=OWN_WORDS, paragraphs=tuple(own)))
        return self._draft.with_sections(ordered)

    def around_the_prose(self) -> str:
        """The edited text less the draft's paragraphs and the footnotes: headings, lines of links, additions."""
        in_draft = {self._became.get(at) for at in self._printed_at.values()}
        return "".join(text for m, text in enumerate(self._new) if m not in in_draft and not is_footnote(text))

    def rewordings(self) -> Iterator[Rewording]:
        """What the curator did to the writing. Cutting a whole piece says nothing about that."""
        pairs = [(self._old_fields.get(name, ""), text) for name, text in self._new_fields.items()]
        for at, places in self._by_printed_paragraph().items():
            if not self._is_cut(places[0][0]):
                pairs.append((self._old[at], self._now(at)))
        pairs += [("", text) for text in self._added if sentences_of(text)]
        changed = ((prose(before), prose(after)) for before, after in pairs)
        return (Rewording(before=before, after=after) for before, after in changed if before != after)

    def _now(self, at: int) -> str:
        return self._new[self._became[at]] if at in self._became else ""

    def _by_printed_paragraph(self) -> dict[int, list[Place]]:
        """A headline and its body may be printed as one paragraph."""
        places = defaultdict(list)
        for place, at in self._printed_at.items():
            places[at].append(place)
        return places

    def _positions(self, section: int) -> list[int | None]:
        return [self._became.get(at) for (s, _), at in self._printed_at.items() if s == section]

    def _is_cut(self, section: int) -> bool:
        return set(self._positions(section)) == {None}

    def _order(self) -> list[int]:
        order = list(range(len(self._draft.sections)))
        runs: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
        for s, section in enumerate(self._draft.sections):
            if section.is_story and (positions := [at for at in self._positions(s) if at is not None]):
                runs[section.kind, section.key or section.title][s] = min(positions)
        for run in runs.values():
            for slot, s in zip(run, sorted(run, key=run.__getitem__), strict=True):
                order[slot] = s
        return order

    def _subject(self, section: Section) -> list[Paragraph]:
        kept: list[Paragraph] = []
        for part in ("subject", "preview"):
            text = prose(self._new_fields.get(part, ""))
            if text and text != prose(self._old_fields.get(part, "")):
                kept.append(Paragraph(part=part, sentences=(Sentence(text=text, kind="opinion", author="curator"),)))
            else:
                kept += [paragraph for paragraph in section.paragraphs if paragraph.part == part]
        return kept


def holds(text: str, sentence: Sentence) -> bool:
    return _wording(sentence.text) in _wording(prose(text))


def _printed_at(draft: Draft, printed: Sequence[str]) -> dict[Place, int]:
    """Of the printed paragraphs that hold a paragraph's words, it has the shortest that no twin of it has."""
    wordings = {at: _wording(prose(text)) for at, text in enumerate(printed) if not is_footnote(text)}
    taken: dict[tuple[str, ...], set[int]] = defaultdict(set)
    places = {}
    for s, section in enumerate(draft.sections):
        for p, paragraph in enumerate(section.paragraphs if section.kind != "subject" else ()):
            wanted = tuple(_wording(sentence.text) for sentence in paragraph.sentences)
            holding = [at for at in wordings if at not in taken[wanted] and all(w in wordings[at] for w in wanted)]
            if holding:
                places[s, p] = min(holding, key=lambda at: len(wordings[at]))
                taken[wanted].add(places[s, p])
    return places


def _edited(was: Sequence[Paragraph], before: str, after: str, written: Written) -> Sequence[Paragraph]:
    """The paragraphs of the draft that were printed together as `before`, now that it reads `after`."""
    if prose(before) == prose(after):
        return was
    old, new = _sentences(before), _sentences(after)
    placed = [(p, sentence) for p, paragraph in enumerate(was) for sentence in paragraph.sentences]
    intact = [(p, sentence) for p, sentence in placed if holds(after, sentence)]
    now: dict[int, list[Sentence]] = defaultdict(list)
    for text in new:
        origins = [(p, s) for p, s in intact if holds(text, s) or _wording(text) in _wording(s.text)]
        if text not in old or (not origins and any(_wording(text) in _wording(s.text) for _, s in placed)):
            nearest, _ = max(reversed(placed), key=lambda entry: likeness(text, entry[1].text))
            origins = [(nearest, written(text))]
        for p, sentence in origins:
            now[p].append(sentence)
    return [paragraph.with_sentences(dict.fromkeys(now[p])) for p, paragraph in enumerate(was)]


def _sentences(paragraph: str) -> list[str]:
    return [prose(paragraph)] if is_heading(paragraph) else sentences_of(paragraph)


@lru_cache(maxsize=4_096)  # every sentence is looked for in every paragraph
def _wording(text: str) -> str:
    return f" {' '.join(words(text))} "
