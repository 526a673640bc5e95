"""Classify whatever is pending: relevance for all, and a description for the relevant."""

import datetime as dt
from collections.abc import Sequence

from masthead.domain.articles.article import Article, Classification
from masthead.domain.articles.documents import Document
from masthead.domain.evidence.checks import check_opinion
from masthead.domain.evidence.flags import rejections
from masthead.domain.llm.models import Models
from masthead.domain.panel.panel import Panel
from masthead.domain.values import counted
from masthead.prompts.ingest.classify import HowRelevant, WhatKind
from masthead.steps.context import Context
from masthead.steps.history import recall
from masthead.steps.llm.asking import Asker, Missing
from masthead.steps.llm.meter import Budget
from masthead.store.answers import Answers

SUMMARY_LIMIT = 400  # characters


def classify(context: Context, panel: Panel, models: Models, present: dt.datetime) -> str:
    answers = _answers(context, present)
    asker = Asker(context, models, answers, "classify", Budget(context.limits.day_budget, "MASTHEAD_DAY_BUDGET"))
    waiting = unclassified(context, panel, models, present)
    taste = recall.taste(context, panel, recall.issues_before(context, panel.id, present.date())) if waiting else ()

    def one(article: Article) -> Classification | None:
        if article.document is None:
            context.articles.dequeue(article.id)
            return None
        result = _classification(asker, panel, models, context.documents.get(article.document), taste)
        if isinstance(result, Missing):
            context.articles.change(article, unclassified=result.reason)
        else:
            context.articles.change(article, classification=result, unclassified="")
        context.articles.dequeue(article.id)
        return None if isinstance(result, Missing) else result

    return _summary(asker.each(one, waiting, "Classifying"), panel)


def unclassified(context: Context, panel: Panel, models: Models, present: dt.datetime) -> list[Article]:
    """The queue and, once a language model is in use, whatever recent was classified without one."""
    waiting = {article.id: article for article in context.articles.pending()}
    if not models.choose("classify").provisional:
        recent = context.articles.seen(present - dt.timedelta(days=panel.rules.look_back_days), present)
        waiting |= {a.id: a for a in recent if a.classification and a.classification.provisional}
    return list(waiting.values())


def _answers(context: Context, present: dt.datetime) -> Answers:
    return Answers(context.table, f"day#{present.date()}")


def _classification(
    asker: Asker, panel: Panel, models: Models, document: Document, taste: tuple[str, ...]
) -> Classification | Missing:
    first = asker.answer(HowRelevant(panel=panel, document=document, taste=taste))
    if isinstance(first, Missing):
        return first
    model = models.choose("classify")
    result = Classification(relevance=first.relevance, model=model.name, provisional=model.provisional)
    if first.relevance < panel.rules.relevance:
        return result
    question = WhatKind(panel=panel, document=document)
    second = asker.answer(question)
    if isinstance(second, Missing):
        return result
    # The summary reaches Slack and later prompts as if it were the article's own word.
    summary = "" if rejections(check_opinion(second.summary, [document])) else " ".join(second.summary.split())
    described = {"pillar": question.pillar(second), "summary": summary[:SUMMARY_LIMIT]}
    return result.model_copy(update=dict(second) | described)


def _summary(results: Sequence[Classification | None], panel: Panel) -> str:
    made = [result for result in results if result]
    relevant = sum(result.relevance >= panel.rules.relevance for result in made)
    failed = f", {len(results) - len(made)} could not be" if len(made) < len(results) else ""
    return f"{counted(len(made), 'article')} classified ({relevant} relevant){failed}."
