"""How much of its article a sentence carries. A good one is worth about 1."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from masthead.adapters.models.extractive.quotable import may_lean
from masthead.adapters.models.extractive.signals import Cue
from masthead.adapters.models.extractive.terms import Stems, content, stems
from masthead.domain.articles.documents import BlockKind, Document

KEYWORDS = 20

_POINTS = {
    Cue.FIGURE: 0.25,
    Cue.EVENT: 0.15,
    Cue.FIGURE | Cue.EVENT: 0.2,  # together they are a result
    Cue.FINDING: 0.3,
    Cue.REASON: 0.2,
    Cue.ADVICE: 0.1,
    Cue.PROBLEM: 0.15,
    Cue.HYPE: -0.4,
    Cue.SUPPOSED: -0.5,
    Cue.SELF: -0.1,
}
_SUMS_UP = re.compile(
    r"\b(?:conclusions?|summary|tl;?dr|takeaways?|lessons?|learn(?:ed|t|ings)|bottom line|results?)\b"
)
_LABELLED = re.compile(r"(?:\S+ ){0,4}\S+(?::| [-–]) ")  # "Speed: it matters"
_CAPITALISED = re.compile(r"\b[A-Z][a-z]\w+")
_NAME = re.compile(rf"(?<=[a-z,] ){_CAPITALISED.pattern}")


@dataclass(frozen=True, slots=True)
class Placed:
    """A sentence, and where it stands."""

    number: int
    text: str
    words: Stems
    kind: BlockKind
    opens: bool  # its paragraph
    heading: str  # the last one above it


def placed(document: Document) -> Iterator[Placed]:
    """Every sentence that is not code."""
    first, heading = 1, ""
    for block in document.blocks:
        if block.kind == "heading":
            heading = " ".join(block.sentences).casefold()
        if block.kind != "code":
            for offset, text in enumerate(block.sentences):
                yield Placed(first + offset, text, stems(text), block.kind, offset == 0, heading)
        first += len(block.sentences)


class Salience:
    def __init__(self, sentences: Iterable[Placed], title: Stems) -> None:
        sentences = list(sentences)
        self._keywords = _keywords((sentence.words for sentence in sentences), title)
        self._headline_figures = {word for word in title if re.fullmatch(r"\d+[kmx]", word)}
        self._introduced = {
            name: sentence.number
            for sentence in reversed(sentences)
            if sentence.kind == "prose"
            for name in _NAME.findall(sentence.text)
            if stems(name)[0] not in title
        }

    def of(self, sentence: Placed, shown: Cue) -> float:
        points = sum(points for signal, points in _POINTS.items() if signal in shown)
        if any(word in self._headline_figures for word in sentence.words):
            points += 0.4
        return self._centrality(sentence.words) + points + _prominence(sentence) - self._awkwardness(sentence)

    def _centrality(self, words: Stems) -> float:
        carried = math.fsum(self._keywords.get(word, 0) for word in content(words))
        return min(0.8, 1.2 * carried / math.sqrt(max(len(words), 16)))

    def _awkwardness(self, sentence: Placed) -> float:
        """What makes a sentence harder to read alone. A name that was explained earlier is a stranger here."""
        names = _CAPITALISED.findall(sentence.text)
        return _total(
            (0.3, sentence.number > 1 and may_lean(sentence.text)),
            (0.3, any(self._introduced.get(name, sentence.number) < sentence.number for name in names)),
            (0.3, _LABELLED.match(sentence.text) is not None),
            (0.2, not 10 <= len(sentence.words) <= 38),
            (0.1, "(" in sentence.text),
        )


def _total(*terms: tuple[float, bool]) -> float:
    """The sum of the weights whose conditions hold."""
    return sum(weight for weight, holds in terms if holds)


def _prominence(sentence: Placed) -> float:
    """Writers put their point early in the article, early in a paragraph or in a summing-up, and details in lists."""
    early = 0.45 / (1 + (sentence.number - 1) / 8)
    sums_up = _SUMS_UP.search(sentence.heading) is not None
    return early + _total((0.1, sentence.opens), (0.25, sums_up), (-0.3, sentence.kind == "item"))


def _keywords(sentences: Iterable[Stems], title: Stems) -> Mapping[str, float]:
    """What the article is about: its title's words and those that it keeps coming back to, weighted up to 1."""
    counts = Counter(word for words in sentences for word in sorted(content(words)))
    top = math.log1p(max(counts.values(), default=1))
    weights = {word: 0.7 * math.log1p(times) / top for word, times in counts.most_common(KEYWORDS) if times > 1}
    return weights | {word: 0.4 + 0.6 * math.log1p(counts[word]) / top for word in content(title)}
