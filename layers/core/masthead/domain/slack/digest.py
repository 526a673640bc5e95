"""The morning's digest: what it comes to, and which articles are put before the curator."""

from collections.abc import Collection, Sequence

from masthead.domain.articles.article import Article
from masthead.domain.articles.merit import merit
from masthead.domain.values import Value

STRONG = 7  # relevance


class Digest(Value):
    classified: int
    strong: int
    breaking: int
    unusable: int  # had no text, or got no classification
    shown: tuple[str, ...]  # article ids, best first
    unshown: int  # relevant stories for which there was no room


def digest(articles: Sequence[Article], known_stories: Collection[str], relevance: int, size: int) -> Digest:
    """Copies of a story are shown once, and a story that the curator knows already is not shown."""
    found = [article.classification for article in articles if article.classification]
    best: dict[str, str] = {}
    for article in sorted(articles, key=merit):
        relevant = article.classification and article.classification.relevance >= relevance
        if relevant and article.story not in known_stories:
            best.setdefault(article.story, article.id)
    return Digest(
        classified=len(found),
        strong=sum(each.relevance >= STRONG for each in found),
        breaking=sum(each.urgency == "breaking" for each in found),
        unusable=len(articles) - len(found),
        shown=tuple(best.values())[:size],
        unshown=max(0, len(best) - size),
    )
