"""Threads: the stories that bear on one question, which is what the panel debates and the moderator writes about."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal

from masthead.domain.debate.disputes import overlap
from masthead.domain.runs.pairs import MOST_IN_A_PIECE, groups_by_story
from masthead.domain.runs.run import Source
from masthead.domain.values import Value

Role = Literal["claims", "contradicts", "confirms", "illustrates"]
SAME_ARGUMENT = 0.8  # the share of words at which one proposition repeats another


class Strand(Value):
    """One story's part in a thread."""

    article: str
    role: Role = "claims"
    says: str = ""


class Thread(Value):
    strands: tuple[Strand, ...]  # the main story first
    point: str = ""  # what the stories mean together
    proposition: str = ""  # where its sources or the members differ

    @classmethod
    def of(cls, articles: Iterable[str]) -> "Thread":
        return cls(strands=tuple(Strand(article=article) for article in articles))

    @property
    def articles(self) -> tuple[str, ...]:
        return tuple(strand.article for strand in self.strands)

    @property
    def sources_differ(self) -> bool:
        return any(strand.role == "contradicts" for strand in self.strands)


class Threads(Value):
    threads: tuple[Thread, ...] = ()  # the most promising first
    brought_in: tuple[Source, ...] = ()  # from outside the shortlist

    def with_story(self, article: str) -> Thread | None:
        return next((thread for thread in self.threads if article in thread.articles), None)

    def covering(self, articles: Collection[str]) -> list[Thread]:
        """The threads of these stories. One that the curator put in after the debate is a thread of its own."""
        late = (Thread.of([article]) for article in articles if self.with_story(article) is None)
        return [*(thread for thread in self.threads if any(a in articles for a in thread.articles)), *late]


def threaded(proposed: Sequence[Thread], shortlisted: Mapping[str, Source]) -> tuple[Thread, ...]:
    """Hold the moderator's grouping to the rules.

    Each shortlisted story is in exactly one thread, the curator's pairs are together, and no two threads argue the
    same thing. With nothing proposed, each pair and each lone story is a thread.
    """
    groups = groups_by_story(shortlisted)
    threads: list[Thread] = []
    placed: set[str] = set()
    for thread in (*proposed, *(Thread.of([article]) for article in shortlisted)):
        strands = {strand.article: strand for strand in thread.strands}
        articles = together([article for article in thread.articles if article not in placed], groups)
        if shortlisted.keys().isdisjoint(articles):
            continue
        repeats = any(overlap(thread.proposition, other.proposition) >= SAME_ARGUMENT for other in threads)
        threads.append(
            Thread(
                strands=tuple(strands.get(article, Strand(article=article)) for article in articles),
                point=thread.point,
                proposition="" if repeats else thread.proposition,
            )
        )
        placed.update(articles)
    return tuple(threads)


def together(articles: Iterable[str], groups: Mapping[str, Sequence[str]]) -> list[str]:
    """As many of the stories as one piece can hold, each with those that the curator paired it with."""
    kept: list[str] = []
    for article in articles:
        joined = list(dict.fromkeys((*kept, article, *groups.get(article, ()))))
        if len(joined) <= MOST_IN_A_PIECE or not kept:
            kept = joined
    return kept
