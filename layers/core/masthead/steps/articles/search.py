"""Searching every article and issue. A search first indexes whatever the index has yet to take in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from masthead import render
from masthead.domain.articles.article import Article
from masthead.domain.articles.search import best_passage, query_terms, ranked, weights
from masthead.domain.runs.run import RunState
from masthead.domain.values import Value
from masthead.steps.context import Context
from masthead.store.search import BATCH, SearchIndex

TO_ANSWER = 15  # seconds that indexing leaves of a Lambda's time; the rest waits for the next call


@dataclass(frozen=True)
class Found:
    article: Article
    passage: str  # its sentence that fits the words best


def search_articles(context: Context, words: str, limit: int = 20) -> list[Found]:
    """Best first, backlog included."""
    wanted = query_terms(words)
    update_index(context)
    index = SearchIndex(context.table, "articles")
    articles = map(context.articles.get, ranked([index.having(term) for term in wanted])[:limit])
    return [Found(article, best_passage(_sentences(context, article), wanted)) for article in articles if article]


def search_issues(context: Context, words: str) -> list[RunState]:
    """Best first, with one revision of each issue: the latest that has the words."""
    wanted = query_terms(words)
    issues = {s.id: s for s in context.runs.states.values() if s.is_issue and s.status == "finished"}
    index = _issue_index(context, issues)
    matches = [issues[run_id] for run_id in ranked([index.having(term) for term in wanted]) if run_id in issues]
    latest = {(state.panel, state.date): state for state in sorted(matches, key=lambda state: state.rank)}
    return [state for state in matches if latest[state.panel, state.date] is state]


def update_index(context: Context) -> None:
    """Take in the articles that are new or changed. Each ingest does, so that a search seldom has to wait."""
    index, articles = SearchIndex(context.table, "articles"), context.articles
    covered = dict(index.covered.items())
    for month in articles.months():  # what was stored before there was an index never joined its queue
        if month not in covered and context.seconds_left() > TO_ANSWER:
            articles.queue_for_search(month)
            index.covered.put(Value(), month)
    for batch in _batches(context, articles.awaiting_search()):
        stored = [article for article in map(articles.get, batch) if article]
        index.add({article.id: _article_weights(context, article) for article in stored})
        for article in stored:
            articles.searchable(article.id)


def _issue_index(context: Context, issues: dict[str, RunState]) -> SearchIndex:
    index = SearchIndex(context.table, "issues")
    covered = dict(index.covered.items())
    for batch in _batches(context, [run_id for run_id in issues if run_id not in covered], size=10):
        index.add({run_id: weights("", render.issue_markdown(context.runs.open(run_id).record())) for run_id in batch})
        for run_id in batch:
            index.covered.put(Value(), run_id)
    return index


def _batches(context: Context, ids: Sequence[str], size: int = BATCH) -> Iterator[Sequence[str]]:
    for start in range(0, len(ids), size):
        if context.seconds_left() > TO_ANSWER:
            yield ids[start : start + size]


def _article_weights(context: Context, article: Article) -> dict[str, int]:
    return weights(article.title, " ".join((article.publisher, article.author, *_sentences(context, article))))


def _sentences(context: Context, article: Article) -> Sequence[str]:
    return context.documents.get(article.document).sentences if article.document else ()
