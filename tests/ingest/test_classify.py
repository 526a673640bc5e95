import datetime as dt

import pytest

from masthead.prompts.ingest.classify import Classify
from masthead.steps.ingest.classify import classify
from tests.support.llm.scripted import CUT_OFF, SOUND
from tests.support.week import Week


def classified(week, days_later=0):
    classify(week.context, week.panel, week.models, week.present + dt.timedelta(days=days_later))
    return week.context.articles.get(week.id("Alder"))


def answering(**fields):
    return Week(1, {Classify: lambda question: SOUND[Classify](question) | fields})


def test_one_call_classifies_an_article_and_notes_its_publishers_interest():
    week = answering(sells="renewal  software", first_party=True)

    found = classified(week).classification

    assert (found.relevance, found.sells, found.first_party) == (8, "renewal software", True)
    assert len(week.model.calls) == 1


def test_a_figure_that_the_article_lacks_is_not_kept_as_its_own_word():
    found = classified(answering(sells="software at $499", summary="Churn fell by 57%.")).classification

    assert (found.sells, found.summary) == ("", "")


def test_an_article_on_another_subject_has_no_pillar():
    assert classified(answering(relevance=2)).classification.pillar is None


@pytest.mark.parametrize("days_later", [0, 1])
def test_a_classification_that_failed_is_tried_again_at_the_next_ingest(days_later):
    week = Week(1, {Classify: lambda question: CUT_OFF})
    assert "cut off" in classified(week).unclassified

    week.model.script.clear()
    article = classified(week, days_later)

    assert (article.classification.relevance, article.unclassified) == (8, "")
