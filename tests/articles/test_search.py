from dataclasses import replace

import pytest

from masthead.domain.articles.documents import Block, Document
from masthead.domain.errors import MastheadError
from masthead.steps.articles.search import search_articles, search_issues
from tests.support.week import Week


def text(title, *sentences):
    url = f"https://journal.example/{title.replace(' ', '-')}"
    return Document(title=title, publisher="Journal", url=url, blocks=(Block(sentences=sentences),))


def titles(week, words):
    return [found.article.title for found in search_articles(week.context, words)]


@pytest.fixture
def week():
    week = Week(0)
    week.add(text("Raising prices", "Nobody left.", "The café’s customers renewed at the new price."))
    week.add(text("Hiring", "A manager matters.", "Pricing came up once, with a customer."))
    week.add(text("Old news", "Discounts taught buyers to wait.", "价格上涨了。"), backlog=True)
    return week


@pytest.mark.parametrize("words", ["customer pricing", "PRICED, customers!", '"price customer"'])
def test_words_match_in_any_order_and_form_and_a_title_counts_most(week, words):
    assert titles(week, words) == ["Raising prices", "Hiring"]


def test_every_word_must_be_there(week):
    assert titles(week, "price manager") == ["Hiring"]
    assert titles(week, "price zebra") == titles(week, "zebra") == []


def test_accents_possessives_and_unspaced_scripts_do_not_hide_a_word(week):
    assert titles(week, "cafe") == ["Raising prices"]
    assert titles(week, "价格") == ["Old news"]


def test_the_passage_is_the_sentence_with_the_most_of_the_words(week):
    [found] = search_articles(week.context, "renewing customer")
    assert found.passage == "The café’s customers renewed at the new price."


def test_text_that_arrives_after_a_search_is_found_by_the_next(week):
    [found] = search_articles(week.context, "manager")
    week.add(text("Later", "Onboarding again."))
    fuller = week.context.documents.put(text("Hiring", "Onboarding is slow."))
    week.context.articles.save(found.article.with_text(fuller))
    assert sorted(titles(week, "onboarding")) == ["Hiring", "Later"]


def test_articles_stored_before_there_was_an_index_are_found(week):
    for article in week.context.articles.awaiting_search():
        week.context.articles.searchable(article)
    assert titles(week, "discount") == ["Old news"]


def test_what_there_was_no_time_to_index_waits_for_the_next_search(week):
    assert search_articles(replace(week.context, seconds_left=lambda: 1), "discount") == []
    assert titles(week, "discount") == ["Old news"]


@pytest.mark.parametrize("words", [" ?! ", " ".join(map(str, range(21)))])
def test_no_words_or_too_many_are_refused(week, words):
    with pytest.raises(MastheadError, match="search"):
        search_articles(week.context, words)


def test_an_issue_is_found_by_its_words():
    week = Week(3)
    record = week.play()
    printed = record.sources[record.plan.articles[0]]
    assert [state.id for state in search_issues(week.context, printed.publisher)] == [record.run.id]
    assert search_issues(week.context, "zebra") == []
