"""A Markdown text as paragraphs, and which paragraph of one text became which of another.

A heading, a list item and a footnote each count as a paragraph. Nothing here knows how an issue is laid out.
"""

import html
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

ALIKE = 0.4  # the share of words that makes one paragraph an edit of another

_HEADING = re.compile(r"#{1,6}[ \t]")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]+\]:")
_OPENS_A_PARAGRAPH = re.compile(rf"{_HEADING.pattern}|{_FOOTNOTE.pattern}|(?:[-*+]|\d{{1,3}}[.)])[ \t]")
_ADDRESS = re.compile(r"https?://(?:[^\s<>()\[\]\"”]|\([^\s()]*\))+", re.IGNORECASE)
_MARKUP = re.compile(r"(?<!\\)(?:\]\([^()\s]*\)|\[\^[^\]\s]+\]:?|[*`\[\]])|\\(?=\W|_)|^[#>\s]+")


def paragraphs(markdown: str) -> list[str]:
    """Each keeps the line ends before it, so that `joined` gives the text back as it was typed."""
    found: list[str] = []
    gap, after_heading = "\n", False
    for line in _lines(markdown):
        if not line.strip():
            gap += "\n"
            continue
        if gap or after_heading or _OPENS_A_PARAGRAPH.match(line):
            found.append(gap)
        found[-1] += f"\n{line}"
        gap, after_heading = "", is_heading(line)
    return found


def joined(parts: Sequence[str]) -> str:
    return "".join(parts).lstrip("\n") + "\n"


def bare(markdown: str) -> list[str]:
    """The paragraphs without the space around them. Two texts that agree in this are the same text."""
    return [paragraph.strip() for paragraph in paragraphs(markdown)]


def is_heading(paragraph: str) -> bool:
    return bool(_HEADING.match(paragraph.lstrip("\n")))


def is_footnote(paragraph: str) -> bool:
    return bool(_FOOTNOTE.match(paragraph.lstrip("\n")))


@lru_cache(maxsize=4_096)
def prose(paragraph: str) -> str:
    """On one line, and without its markup."""
    return " ".join(html.unescape(_MARKUP.sub("", paragraph)).split())


def links(markdown: str) -> list[str]:
    """Every web address, linked or bare, as often as it stands."""
    return [html.unescape(address).rstrip(".,;:!?*") for address in _ADDRESS.findall(markdown)]


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def unwrapped(edited: str, written: str) -> str:
    """Undo what an editor's wrapping did to the lines that were `written`. A wrapped heading would end early."""
    originals = {_squeezed(line): line for line in _lines(written) if line.strip()}
    headings = [set(words(line)) for line in originals.values() if is_heading(line)]
    lines, mended, at = _lines(edited), [], 0
    while at < len(lines):
        line, taken = _rejoined(lines, at, originals) or _rejoined_heading(lines, at, headings)
        mended.append(line)
        at += taken
    return joined(paragraphs("\n".join(mended)))


def unchanged(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """The places of the paragraphs that are in both, word for word and in the same order."""
    matcher = SequenceMatcher(None, [p.strip() for p in old], [p.strip() for p in new], autojunk=False)
    return {start + n: place + n for start, place, size in matcher.get_matching_blocks() for n in range(size)}


def became(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """Which new paragraph each old one became: the same, else the most alike, else the one now in its place."""
    pairs = unchanged(old, new)
    lost = {n: set(words(old[n])) for n in range(len(old)) if n not in pairs}
    free = {m: set(words(new[m])) for m in set(range(len(new))) - set(pairs.values())}
    scores = {
        (n, m): 2 if old[n].strip() == new[m].strip() else _likeness(lost[n], free[m]) for n in lost for m in free
    }
    for n, m in sorted((pair for pair in scores if scores[pair] >= ALIKE), key=lambda p: (-scores[p], p)):
        if n not in pairs and m in free:
            pairs[n] = m
            del free[m]
    for n in lost:
        m = pairs.get(n - 1, len(new)) + 1
        if n not in pairs and m in free and is_heading(old[n]) == is_heading(new[m]):
            pairs[n] = m
            del free[m]
    return pairs


def likeness(one: str, other: str) -> float:
    return _likeness(set(words(one)), set(words(other)))


def _likeness(one: set[str], other: set[str]) -> float:
    return len(one & other) / (1 + len(one | other))


def _lines(markdown: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", markdown)


def _squeezed(line: str) -> str:
    return "".join(line.split())


def _run_from(lines: Sequence[str], at: int) -> Iterator[str]:
    while at < len(lines) and lines[at].strip():
        yield lines[at]
        at += 1


def _rejoined(lines: Sequence[str], at: int, originals: dict[str, str]) -> tuple[str, int] | None:
    """The written line that the lines from `at` are the pieces of, and how many they are."""
    so_far, possible = "", list(originals)
    for taken, line in enumerate(_run_from(lines, at), 1):
        so_far += _squeezed(line)
        possible = [key for key in possible if key.startswith(so_far) and line.strip() in originals[key]]
        if taken > 1 and so_far in possible:
            return originals[so_far], taken
        if not possible or line.endswith("  "):  # two spaces end a line on purpose
            break
    return None


def _rejoined_heading(lines: Sequence[str], at: int, headings: Sequence[set[str]]) -> tuple[str, int]:
    """A heading that was edited as well runs on for as long as that makes it more like one that was written."""

    def nearest(text: str) -> float:
        return max((_likeness(set(words(text)), heading) for heading in headings), default=0)

    text, taken = lines[at], 1
    for line in _run_from(lines, at + 1) if is_heading(text) else ():
        longer = f"{text.rstrip()} {line.strip()}"
        if nearest(longer) <= nearest(text):
            break
        text, taken = longer, taken + 1
    return (text, taken) if nearest(text) >= ALIKE else (lines[at], 1)
