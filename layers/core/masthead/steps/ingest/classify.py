"""Classify whatever is pending: how relevant each article is, and what it is."""

import datetime as dt
from collections.abc import Sequence

from masthead.domain.articles.article import Article, Classification
from masthead.domain.articles.documents import Document
from masthead.domain.evidence.checks import check_opinion
from masthead.domain.evidence.flags import rejections
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.domain.values import counted
from masthead.prompts.ingest.classify import Classify
from masthead.steps.context import Context
from masthead.steps.history import recall
from masthead.steps.llm.asking import Asker, Missing
from masthead.steps.llm.meter import Budget
from masthead.store.answers import days_answers

SUMMARY_LIMIT, SELLS_LIMIT = 400, 120  # characters


def classify(context: Context, panel: Panel, models: Models, present: dt.datetime) -> str:
    budget = Budget(context.limits.day_budget, "MASTHEAD_DAY_BUDGET")
    asker = Asker(context, models, days_answers(context.table, present.date()), "classify", budget, present.date())
    waiting = unclassified(context, panel, models, present)
    taste = recall.taste(context, panel, recall.issues_before(context, panel.id, present.date())) if waiting else ()

    def one(article: Article) -> Classification | None:
        if article.document is None:
            context.articles.dequeue(article.id)
            return None
        result = _classification(asker, panel, models, context.documents.get(article.document), taste)
        if isinstance(result, Missing):
            context.articles.update(article, lambda stored: stored.not_classified(result.reason))
        else:
            context.articles.update(article, lambda stored: stored.classified(result))
        context.articles.dequeue(article.id)
        return None if isinstance(result, Missing) else result

    return _summary(asker.each(one, waiting, "Classifying"), panel)


def unclassified(context: Context, panel: Panel, models: Models, present: dt.datetime) -> list[Article]:
    """The queue and, once a language model is in use, whatever recent it failed on or has not seen."""
    waiting = {article.id: article for article in context.articles.pending()}
    if not models.choose("classify").provisional:
        recent = context.articles.seen(present - dt.timedelta(days=panel.rules.look_back_days), present)
        waiting |= {a.id: a for a in recent if _needs_a_language_model(a)}
    return list(waiting.values())


def _needs_a_language_model(article: Article) -> bool:
    if article.classification:
        return article.classification.provisional
    return bool(article.document and article.unclassified)


def _classification(
    asker: Asker, panel: Panel, models: Models, document: Document, taste: tuple[str, ...]
) -> Classification | Missing:
    question = Classify(panel=panel, document=document, taste=taste)
    reply = asker.answer(question)
    if isinstance(reply, Missing):
        return reply
    model = models.choose("classify")
    return Classification(
        relevance=reply.relevance,
        model=model.name,
        provisional=model.provisional,
        pillar=question.pillar(reply) if reply.relevance >= panel.rules.relevance else None,
        article_type=reply.article_type,
        urgency=reply.urgency,
        credibility=reply.credibility,
        summary=_grounded(reply.summary, document)[:SUMMARY_LIMIT],
        sells=_grounded(reply.sells, document)[:SELLS_LIMIT],
        first_party=reply.first_party,
    )


def _grounded(text: str, document: Document) -> str:
    """These words reach Slack and later prompts as if they were the article's own."""
    return "" if rejections(check_opinion(text, [document])) else " ".join(text.split())


def _summary(results: Sequence[Classification | None], panel: Panel) -> str:
    made = [result for result in results if result]
    relevant = sum(result.relevance >= panel.rules.relevance for result in made)
    failed = f", {len(results) - len(made)} could not be" if len(made) < len(results) else ""
    return f"{counted(len(made), 'article')} classified ({relevant} relevant){failed}."
