"""What a whole document can vouch for, worked out once and only when it is asked for."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from masthead.domain.articles.documents import Document
from masthead.domain.evidence.figures import Figure, offered, stated
from masthead.domain.evidence.quotations import wording
from masthead.domain.evidence.words import plain, terms

_KEPT = 256  # documents; more than one week's pool
# These say who spoke, which the source's own sentence has no need to.
_REPORTING = frozenset(terms("according says said writes argues claims notes article author post piece"))


@dataclass(frozen=True)
class Index:
    hash: str
    document: Document = field(compare=False)

    @cached_property
    def heading(self) -> tuple[str, ...]:
        """What is known of it apart from its text."""
        day = self.document.published
        dated = f"{day.day} {day:%B %Y}, between {day.year - 1} and {day.year + 1}" if day else ""  # "last year"
        first_dated = str(self.document.earlier_year or "")
        return self.document.title, self.document.publisher, self.document.author, dated, first_dated

    @cached_property
    def wording(self) -> str:
        return wording(" ".join((*self.heading, *self.document.sentences)))

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(terms(self.wording))

    @cached_property
    def figures(self) -> tuple[Figure, ...]:
        return tuple(figure for line in (*self.heading, *self.document.sentences) for figure in offered(line))

    @cached_property
    def keys(self) -> list[list[str]]:
        """Each sentence's `search_keys`."""
        return [search_keys(sentence) for sentence in self.document.sentences]

    @cached_property
    def numbers(self) -> dict[str, list[int]]:
        """The numbers of the sentences that have each key."""
        numbers = defaultdict(list)
        for number, keys in enumerate(self.keys, 1):
            for key in set(keys):
                numbers[key].append(number)
        return dict(numbers)


def index(document: Document) -> Index:
    return _kept(Index(document.hash, document))


@lru_cache(maxsize=_KEPT)
def _kept(first: Index) -> Index:
    return first


def search_keys(text: str) -> list[str]:
    """A sentence's terms in order, with each figure as its value, however it is written."""
    text, keys, position = plain(text), [], 0
    for *_, figure in stated(text):
        keys += [*terms(text[position : figure.start]), f"#{figure.number.normalize()}"]
        position = figure.end
    return [key for key in (*keys, *terms(text[position:])) if key not in _REPORTING]
