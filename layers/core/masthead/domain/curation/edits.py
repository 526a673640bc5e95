"""The curator's edited Markdown.

What they wrote is what is published, character for character. The draft is brought into step with it as well as
can be, so that the record has receipts for it and later revisions can change one story and leave the rest.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

from masthead.domain.evidence.manuscript import sentences_of
from masthead.domain.evidence.quotations import wording
from masthead.domain.issue.draft import Draft, Paragraph, Part, Section, Sentence

EDIT_LIMIT = 100_000  # bytes: five long issues, and with its draft still inside one stored item
OWN_WORDS = "The curator’s own words"
_ALIKE = 0.4  # the share of words that makes one paragraph an edit of another
_ENVELOPE = re.compile(r"\A\W*(subject|preview)[*_ ]*:[*_]*\s*(.*)", re.IGNORECASE)
_RULE = re.compile(r"[-*_]{3,}")

Written = Callable[[str], Sentence]
"""Makes a sentence of the draft from some of the curator's words, finding its evidence."""


def blocks(markdown: str) -> list[str]:
    lines = markdown.replace("\r\n", "\n").replace("\r", "\n")
    return [block.strip("\n") for block in re.split(r"\n(?:[ \t]*\n)+", lines) if block.strip()]


def envelope(markdown: str) -> tuple[dict[str, str], str]:
    """The subject and preview lines at the top, still as Markdown, and the body below them."""
    lines, fields = markdown.splitlines(), {}
    while lines and ((found := _ENVELOPE.match(lines[0])) or not lines[0].strip() or _RULE.fullmatch(lines[0])):
        if found:
            fields[found[1].lower()] = found[2].strip()
        del lines[0]
    return fields, "\n".join(lines) + "\n"


def in_step(draft: Draft, printed: str, edited: str, written: Written) -> Draft:
    """The draft that matches `edited`, given that `draft` was `printed`. Its stories follow the edited order."""
    (old_fields, old_body), (new_fields, new_body) = envelope(printed), envelope(edited)
    old, new = blocks(old_body), blocks(new_body)
    became = _pairs(old, new)
    unclaimed = list(range(len(old)))
    placed: list[tuple[float, Section]] = []
    for section in draft.sections:
        if section.kind == "subject":
            placed.append((-1, _subject(section, old_fields, new_fields)))
            continue
        paragraphs, places = [], []
        for paragraph in section.paragraphs:
            at = next((n for n in unclaimed if _prints(old[n], paragraph)), None)
            if at is not None:
                unclaimed.remove(at)
            if at in became:
                places.append(became[at])
                paragraphs.append(_edited(paragraph, old[at], new[became[at]], written))
        kept = tuple(paragraph for paragraph in paragraphs if paragraph.sentences)
        place = min(places, default=placed[-1][0] if placed else 0)
        placed.append((place, section.model_copy(update={"paragraphs": kept})))

    added = (new[n] for n in range(len(new)) if n not in became.values())
    own = [Paragraph(sentences=words) for block in added if (words := tuple(map(written, sentences_of(block))))]
    sections = [section for _, section in sorted(placed, key=lambda entry: entry[0]) if section.kind != "own"]
    earlier = [paragraph for _, section in placed if section.kind == "own" for paragraph in section.paragraphs]
    if earlier or own:
        sections.append(Section(kind="own", title=OWN_WORDS, paragraphs=(*earlier, *own)))
    return draft.model_copy(update={"sections": tuple(sections)})


def merged(base: str, edited: str, revised: str) -> str:
    """The curator's text, with whatever a later revision changed in `base` changed in it too."""
    if revised == base:
        return edited
    old, ours, theirs = blocks(base), blocks(edited), blocks(revised)
    became = _pairs(old, ours)
    gone: set[int] = set()
    arrivals: dict[int, list[str]] = {}  # by the place in the curator's text that they go before
    for change, start, end, first, last in SequenceMatcher(None, old, theirs, autojunk=False).get_opcodes():
        if change != "equal":
            replaced = [became[n] for n in range(start, end) if n in became]
            follows = next((became[n] + 1 for n in reversed(range(start)) if n in became), 0)
            gone.update(replaced)
            arrivals.setdefault(min(replaced, default=follows), []).extend(theirs[first:last])
    # A block that the revision only moved keeps the curator's wording, or stays deleted.
    reworded = {block: ours[became[n]] if n in became else "" for n, block in enumerate(old)}
    result = []
    for place in range(len(ours) + 1):
        result += [reworded.get(block, block) for block in arrivals.get(place, ())]
        result += ours[place : place + 1] if place not in gone else []
    return "\n\n".join(filter(None, result)) + "\n"


def _pairs(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Which new block each old one became: the same, else the most alike, else the one now in its place."""
    became: dict[int, int] = {}
    for start, place, size in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks():
        became |= {start + n: place + n for n in range(size)}
    free = set(range(len(new))) - set(became.values())
    lost = [n for n in range(len(old)) if n not in became]
    likeness = {(n, m): _likeness(old[n], new[m]) for n in lost for m in free}
    for n, m in sorted(likeness, key=lambda pair: (-likeness[pair], pair)):
        if likeness[n, m] >= _ALIKE and n not in became and m in free:
            became[n] = m
            free.remove(m)
    for n in lost:
        m = became.get(n - 1, len(new)) + 1
        if n not in became and m in free and old[n].startswith("#") == new[m].startswith("#"):
            became[n] = m
            free.remove(m)
    return became


def _likeness(first: str, second: str) -> float:
    one, other = set(wording(first).split()), set(wording(second).split())
    return 1.0 if first == second else len(one & other) / (1 + len(one | other))


def _prints(block: str, paragraph: Paragraph) -> bool:
    words = wording(" ".join(sentences_of(block.lstrip("# "))))
    return all(wording(sentence.text) in words for sentence in paragraph.sentences)


def _edited(paragraph: Paragraph, before: str, after: str, written: Written) -> Paragraph:
    if before == after:
        return paragraph
    was, now = (sentences_of(block.lstrip("# ")) for block in (before, after))
    intact = [sentence for sentence in paragraph.sentences if wording(sentence.text) in wording(" ".join(now))]

    def sentences() -> Iterator[Sentence]:
        for text in now:
            words = wording(text)
            origins = [s for s in intact if words in wording(s.text) or wording(s.text) in words]
            yield from origins if origins and text in was else [written(text)]

    return paragraph.model_copy(update={"sentences": tuple(dict.fromkeys(sentences()))})


def _subject(section: Section, before: dict[str, str], after: dict[str, str]) -> Section:
    parts: tuple[Part, ...] = ("subject", "preview")
    paragraphs: list[Paragraph] = []
    for part in parts:
        if after.get(part) == before.get(part):
            paragraphs += [paragraph for paragraph in section.paragraphs if paragraph.part == part]
        elif text := " ".join(sentences_of(after.get(part, ""))):
            paragraphs.append(Paragraph(part=part, sentences=(Sentence(text=text, kind="opinion", author="curator"),)))
    return section.model_copy(update={"paragraphs": tuple(paragraphs)})
