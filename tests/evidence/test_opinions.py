import pytest

from masthead.domain.articles.documents import Block, Document
from masthead.domain.evidence.checks import check_opinion

SOURCE = Document(
    title="Why Initech left",
    publisher="Trade Weekly",
    blocks=(Block(sentences=("Acme cut churn by 40%.", "Its founder said that seats are a tax on growth.")),),
)


@pytest.mark.parametrize(
    "opinion",
    [
        "Do two things this week, and give one rep the job on Monday.",
        "Ditch the dashboard. Churn is the number that your CRO reads.",
        "A team needs ROI from its CRM before it buys B2B AI.",
        "Double down on 1:1s, and think twice before Q4.",
        "Give it one week; that is half the battle.",
        "Freemium is dead. Nobody's buying it. Don't pretend otherwise.",
        "Two points stand out: Pricing comes first, and SDRs come last.",
        "Call it “growth” if you like.",
        "Acme's 40% is the only number here that Trade Weekly checked, and Initech knows it.",
        "“Seats are a tax on growth” is the line to steal.",
        "Gatekeeping hurts. Vendors said so. Procurement has noticed.",
        "This is a STRONG_PICK for any VP.",
    ],
)
def test_blunt_advice_needs_no_source(opinion):
    assert check_opinion(opinion, [SOURCE]) == ()


@pytest.mark.parametrize(
    ("kind", "opinion"),
    [
        ("figure", "Expect 45% less churn."),
        ("figure", "Expect five percent less churn."),
        ("figure", "That is worth $40."),
        ("figure", "That is a 3x return."),
        ("figure", "Call 7 customers."),
        ("quotation", "As they put it, “seats are a tax on hiring”."),
        ("quotation", "Its founder called seats “a scam”."),
    ],
)
def test_an_opinion_may_not_invent(kind, opinion):
    assert [(flag.kind, flag.rejects) for flag in check_opinion(opinion, [SOURCE])] == [(kind, True)]


@pytest.mark.parametrize("opinion", ["Call fifty customers.", "Buy Globex instead.", "Stripe says otherwise."])
def test_a_name_or_a_count_in_words_is_left_to_the_model(opinion):
    assert [flag.rejects for flag in check_opinion(opinion, [SOURCE])] == [False]


def test_known_names_need_no_source():
    opinion = "I expect the Scrapper to disagree."
    assert check_opinion(opinion, [SOURCE])
    assert check_opinion(opinion, [SOURCE], known=["Scrapper"]) == ()
