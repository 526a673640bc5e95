"""The order in which articles are put before the curator."""

from masthead.domain.articles.article import Article


def merit(article: Article) -> tuple[int, bool, int, bool, str]:
    """Sorts the best first: by relevance, then breaking news, then credibility, then an original before its copy."""
    found = article.classification
    if found is None:
        return 0, True, 0, True, article.id
    doubt = ("high", "medium", "low").index(found.credibility or "medium")
    return -found.relevance, found.urgency != "breaking", doubt, article.story != article.id, article.id
