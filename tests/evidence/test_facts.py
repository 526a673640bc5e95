import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from masthead.domain.articles.documents import Block, Citation, Document
from masthead.domain.evidence.checks import check_fact

UNCITED = "Mia Ortiz and Li Chen run Acme from Australia and the United Kingdom, with 77 staff."


def flags(claim, *cited, publisher="Trade Weekly"):
    document = Document(title="Pricing at Acme", publisher=publisher, blocks=(Block(sentences=(*cited, UNCITED)),))
    citations = [Citation(article="a", sentence=number) for number in range(1, len(cited) + 1)]
    return {(flag.kind, flag.rejects) for flag in check_fact(claim, citations, {"a": document})}


@pytest.mark.parametrize("citations", [[("a", 0)], [("a", 2)], [("b", 1)], [("a", 1), ("a", 9)]])
def test_a_citation_that_does_not_exist_rejects(citations):
    evidence = {"a": Document(title="T", publisher="P", blocks=(Block(sentences=("Churn fell.",)),))}
    found = check_fact("Churn fell.", [Citation(article=a, sentence=n) for a, n in citations], evidence)
    assert [(flag.kind, flag.rejects) for flag in found] == [("citation", True)]


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("$1.2M", "1.2 million dollars"),
        ("$1.2M", "1.2 million"),
        ("$1,200,000", "$1.2 million"),
        ("USD 3bn", "$3 billion"),
        ("40%", "forty percent"),
        ("40 per cent", "40%"),
        ("twenty-five seats", "25 seats"),
        ("two hundred and five seats", "205 seats"),
        ("twelve thousand five hundred seats", "12,500 seats"),
        ("half a million seats", "500k seats"),
        ("five-and-a-half points", "5.5 points"),
        ("$20 /mo or $400 /mo", "$20–$400 monthly"),
        ("€5M-€9M in 2024", "in 2024 €9M"),
        ("half an hour", "30 minutes"),
        ("a dozen seats", "12 seats"),
        ("10-20%", "between 10% and 20%"),
        ("$1-2M", "$1 million to $2 million"),
        ("50 bps", "0.5 percentage points"),
        ("3x", "three times"),
        ("tenfold", "10x"),
        ("50%", "half"),
        ("24 months", "two years"),
        ("$50/month", "$50 a month"),
        ("$0.50", "50 cents"),
        ("a year", "1 year"),
        ("1.50%", "1.5%"),
    ],
)
def test_a_figure_is_the_same_however_it_is_written(source, claim):
    assert flags(f"It came to {claim}.", f"It came to {source}.") == set()


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("40%", "45%"),
        ("40%", "4%"),
        ("140%", "40%"),
        ("40%", "40 percentage points"),
        ("40%", "$40"),
        ("40%", "40x"),
        ("40%", "40 seats"),
        ("40 seats", "40%"),
        ("$1.2M", "$1.2B"),
        ("$1.2M", "€1.2M"),
        ("30 days", "30 weeks"),
        ("200ms", "200 seconds"),
        ("-4%", "4%"),
        ("4%", "−4%"),
        ("40%", "five percent"),
        ("41.3%", "over 45%"),
        ("売上は120万円でした", "売上は150万円でした"),
        ("收入增长了12%左右", "收入增长了15%左右"),
    ],
)
def test_a_figure_that_the_source_lacks_by_value_unit_or_sign_rejects(source, claim):
    assert ("figure", True) in flags(f"It came to {claim}.", f"It came to {source}.")


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("Sales rose 41.3%.", "Sales rose about 40%."),
        ("Sales went from $50 to $80.", "Sales rose by $30, or 60%."),
        ("The plan costs $99, less a discount of 30%.", "The plan costs $69.30 after the discount."),
        ("It costs $50 a month.", "It costs $600 a year."),
        ("It gives 50 credits a month.", "That is 600 a year."),
        ("25% of buyers left.", "1 in 4 buyers left."),
        ("Nine out of ten buyers left.", "90% of buyers left."),
        ("It ran from 2003 to 2020.", "It ran for 17 years."),
        ("It costs $35 a seat each month, for 50 seats.", "That is $21,000 a year."),
        ("It began with 100, added 35 and ended on 80.", "So 55 left."),
        ("It spread in the fourteenth century.", "It spread in the 1300s."),
        ("It keeps 60% of some and 80% of others.", "That is 20 points more."),
        ("Growth was -4%.", "Sales fell 4%."),
        ("A pair of founders left.", "2 founders left."),
        ("The pandemic shut the office.", "COVID-19 shut the office."),
        ("It moved to Los Angeles.", "It moved to LA."),
        ("So 30k of usage costs $20 and 31k costs $50.", "It charges $20 for 30,000 and $50 for 31,000."),
        ("It is growing.", "It has 77 staff, and is run “from Australia”."),
    ],
)
def test_code_does_not_reject_what_may_be_true(source, claim):
    assert not any(rejects for _, rejects in flags(claim, source))


@pytest.mark.parametrize(
    ("quotation", "holds"),
    [
        ("“we will never charge by the seat”", True),
        ('"We will never charge by the seat,"', True),
        ("“we will never charge … whatever it costs”", True),
        ("“we will never bill by the seat”", False),
        ("“ we will never bill by the seat”", False),
        ("“…we will never bill by the seat”", False),
        ("'we will never bill by the seat'", False),
        ("“we will never bill by the seat", False),
        ("“whatever it costs … we will never charge”", False),
    ],
)
def test_a_quotation_must_be_verbatim(quotation, holds):
    found = flags(f"She said {quotation}", "She said: we will never charge by the seat, whatever it costs.")
    assert (("quotation", True) not in found) == holds


@pytest.mark.parametrize(
    "claim",
    [
        "The plan is sold by Globex.",
        "Globex's plan is sold widely.",
        "The plan is sold on eBay.",
        "The plan is sold by Dr. Smith.",
        "The plan is sold with SAP.",
        "The plan is sold with Notion.",
    ],
)
def test_a_name_that_the_source_lacks_is_a_suspicion(claim):
    assert ("name", False) in flags(claim, "The plan is sold widely.")


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        ("The tool needs no setup.", "The tool works without setup."),
        ("The company is not profitable.", "The company is unprofitable."),
        ("The plan costs nothing.", "The plan is free."),
        ("It is not only cheap but quick.", "It is cheap and quick."),
        ("Churn fell to 3%, though nobody knows why.", "Churn fell to 3%."),
        ("Churn fell to 3%, which may surprise the board.", "Churn dropped to 3%."),
        ("Prices may rise next year.", "Prices could go up next year."),
        ("It has roughly 40 customers.", "It has about 40 customers."),
        ("The plan launched in May 2024.", "The plan launched in 2024."),
        ("The firm is growing.", "Mia Ortiz's Australian firm is growing in the U.K."),
        ("The firm is growing.", "Meanwhile, Trade Weekly sees Acme growing."),
        ("Customers left over price.", "Buyers left over price."),
        ("It shipped on 2024-03-05.", "It shipped on March 5, 2024."),
        ("Buyers ask whether or not the plan is cheap.", "Buyers ask whether the plan is cheap."),
        ("Acme plans to open a shop.", "Acme's plan is to open a shop."),
        ("It took 30-40 billable hours.", "It took 30 to 40 hours."),
        ("It took seven months and $46k.", "It took seven months and $46,000."),
        ("It uses artificial intelligence.", "It uses AI."),
    ],
)
def test_a_fair_paraphrase_survives(source, claim):
    assert flags(claim, source) == set()


@pytest.mark.parametrize(
    ("kind", "source", "claim"),
    [
        ("negation", "The discount did not reduce churn.", "The discount reduced churn."),
        ("negation", "The discount reduced churn.", "The discount didn't reduce churn."),
        ("negation", "Buyers never read the contract.", "The contract is read by buyers."),
        ("negation", "It is not cheap, and it is not quick.", "It is not cheap, and it is quick."),
        ("negation", "The firm is profitable.", "The firm is unprofitable."),
        ("hedge", "The change may reduce churn.", "The change reduces churn."),
        ("hedge", "Teams save up to 40% on hosting.", "Teams save 40% on hosting."),
        ("hedge", "Acme reportedly lost its biggest customer.", "Acme lost its biggest customer."),
        ("figure", "It costs $50 a month.", "It costs $50 a year."),
        ("figure", "It sold three seats.", "It sold four seats."),
        ("direction", "Revenue rose 12% last year.", "Last year revenue fell 12%."),
        ("direction", "Revenue rose and churn fell.", "Revenue fell and churn rose."),
        ("direction", "They met before the launch.", "They met after the launch."),
        ("direction", "It has more than 40 customers.", "It has fewer than 40 customers."),
        ("direction", "Revenue grew 40% last year.", "Headcount grew 40% last year."),
        ("subject", "The deal was closed by Ortiz last week.", "The deal was closed by Chen last week."),
        ("subject", "Acme has 40 paying customers and 15 trial users.", "Acme has 15 paying customers."),
        ("subject", "Acme bought Initech last year.", "Initech bought Acme last year."),
    ],
)
def test_a_changed_meaning_is_a_suspicion_and_no_rejection(kind, source, claim):
    found = flags(claim, source)
    assert (kind, False) in found
    assert not any(rejects for _, rejects in found)


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Acme's ARR is $42,000.", set()),
        ("Acme grew 12% and has 9 seats.", set()),
        ("Acme's churn is 5%.", set()),
        ("Acme's ARR is $43,000.", {("figure", True)}),
    ],
)
def test_a_cell_may_have_any_unit(claim, expected):
    assert flags(claim, "account: Acme; arr: 42000; growth_pct: 12; seats: 9; churn: 0.05") == expected


def test_a_number_whose_unit_a_distant_sentence_leaves_unsaid_is_not_rejected():
    sentences = ("Ortiz, 42, runs Acme.", "It is small.", "It is old.", "The founder left.")
    evidence = {"a": Document(title="T", publisher="P", blocks=(Block(sentences=sentences),))}
    found = check_fact("The 42-year-old founder left.", [Citation(article="a", sentence=4)], evidence)
    assert [(flag.kind, flag.rejects) for flag in found] == [("figure", False)]


def test_a_publisher_with_digits_in_its_name_may_be_named():
    assert flags("404 Media says that sales rose.", "Sales rose.", publisher="404 Media") == set()


PIECES = st.sampled_from(
    ["$", "1", "2.5", ",000", "M", "%", " ", "-", '"', "'", "not", "may", "Acme", "half", "ſix", "İ"]
)
TEXT = st.lists(PIECES | st.text(max_size=3), max_size=20).map("".join)


@settings(max_examples=150)
@given(TEXT)
def test_a_cited_sentence_with_words_put_before_it_is_never_rejected_for_a_figure(text):
    assert ("figure", True) not in flags(f"so: {text}", f"and: {text}")


@pytest.mark.parametrize(
    ("path", "is_rejected"),
    [("/2021/05/29/caps", False), ("/blog/2021-05-29-caps", False), ("/posts/2021/", True), ("/caps", True)],
)
def test_a_year_may_come_from_the_date_in_a_sources_address(path, is_rejected):
    blocks = (Block(sentences=("Churn fell.",)),)
    source = Document(title="T", publisher="P", url=f"https://p.example{path}", published="2026-12-17", blocks=blocks)
    found = check_fact("Churn fell, it wrote in 2021.", [Citation(article="a", sentence=1)], {"a": source})
    assert any(flag.rejects for flag in found) == is_rejected


@pytest.mark.parametrize("short", ["FY23", "FY 23", "CY23", "W23", "3Q23", "Q3 ’23", "14/3/23", "2022/23"])
def test_a_year_that_the_source_shortens_may_be_written_out(short):
    source = f"As of {short}, reps forecast weekly."
    assert ("figure", True) not in flags("As of 2023, reps forecast weekly.", source)
    assert ("figure", True) in flags("As of 2024, reps forecast weekly.", source)
