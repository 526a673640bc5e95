"""The morning's digest: what it comes to, and which articles are put before the curator."""

from collections.abc import Collection, Sequence

from masthead.domain.articles.article import Article
from masthead.domain.values import Value

STRONG = 7  # relevance
_CREDIBILITY = {"high": 0, "medium": 1, None: 1, "low": 2}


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
    for article in sorted(articles, key=_merit):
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


def _merit(article: Article) -> tuple[int, bool, int, bool, str]:
    found = article.classification
    if found is None:
        return 0, True, 0, True, article.id
    is_copy = article.story != article.id
    return -found.relevance, found.urgency != "breaking", _CREDIBILITY[found.credibility], is_copy, article.id
