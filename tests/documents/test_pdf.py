import pytest

from masthead.adapters.documents.pdf.text import blocks_from_pdf
from tests.support.documents import SCAN, line, lines, pdf, raised


def said(*pages):
    return [sentence for block in blocks_from_pdf(pdf(*pages)) for sentence in block.sentences]


def test_a_footnotes_number_never_joins_a_figure():
    page = lines(f"Support costs $320{raised(1)} a year. Churn fell to 4%.{raised(2)} Renewals rose.")
    assert said(page) == ["Support costs $320 a year.", "Churn fell to 4%.", "Renewals rose."]


def test_a_sentence_is_whole_across_pages_without_their_heads_feet_and_notes():
    def page(number, body):
        return line("Board paper", 30, size=9) + body + line(f"Fernlow annual review | Page {number}", 770, size=9)

    first = lines("Fernlow reviewed every account in the spring.", "The board was told in the summer that it is not")
    second = lines("expected that revenue will reach $4 million.", "Churn was flat over the year.")

    assert said(page(1, first + line("Unaudited figures.", 700, size=8)), page(2, second)) == [
        "Fernlow reviewed every account in the spring.",
        "The board was told in the summer that it is not expected that revenue will reach $4 million.",
        "Churn was flat over the year.",
        "Unaudited figures.",
    ]


@pytest.mark.parametrize(
    ("start", "end", "word"),
    [("reten-", "tion", "retention"), ("usage-", "based", "usage-based"), ("2026-", "27", "2026-27")],
)
def test_a_hyphen_at_a_lines_end_stays_only_if_the_word_has_one(start, end, word):
    page = lines(f"The new programme has improved our {start}", f"{end} figures.")
    assert said(page) == [f"The new programme has improved our {word} figures."]


def test_columns_are_read_one_after_the_other():
    left = lines("The trial ran through the whole", "of last spring, and it cut the", "rate of churn among the small")
    right = lines(
        "accounts by nearly a third. The", "large accounts did not change", "their habits in any way.", left=320
    )

    assert said(right + left) == [
        "The trial ran through the whole of last spring, and it cut the rate of churn among the small accounts by "
        "nearly a third.",
        "The large accounts did not change their habits in any way.",
    ]


def test_a_tables_values_stay_under_their_columns():
    rows = [("Plan", "Q1", "Q2"), ("Team", "7", "8"), ("Solo", "", "3")]
    cells = (line(cell, 100 + 18 * y, 50 + 120 * x) for y, row in enumerate(rows) for x, cell in enumerate(row))
    assert said(b"".join(cells)) == ["Plan | Q1 | Q2", "Team | 7 | 8", "Solo | | 3"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(lines("Churn fell by 12% in the trial."), SCAN), "page 2 is a scanned"),
        (pdf(*[b""] * 301), "301 pages"),
        (pdf(b" " * 11_000_000), "unpacks to more"),
        (b"no", "not a PDF"),
    ],
    ids=["scan", "pages", "unpacked", "damaged"],
)
def test_a_pdf_that_cannot_be_read_whole_is_refused_with_the_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        blocks_from_pdf(data)


def test_words_that_a_line_strikes_out_are_not_read_but_those_that_it_underlines_or_crosses_are():
    words = line("It costs", 100) + line("$80", 100, left=91) + line("$60 a seat.", 100, left=113)
    assert said(words + b"91 703 18.5 0.6 re f 113 698 18.5 0.6 re f 0 704 600 0.6 re f") == ["It costs $60 a seat."]


def test_a_tables_line_parts_cells_that_nearly_touch():
    rows = line("1,500", 100) + line("Custom", 100, left=82) + line("2,000", 120) + line("None", 120, left=82)
    assert said(rows + b"79.5 670 0.6 50 re f") == ["1,500 | Custom", "2,000 | None"]


def test_the_wide_spaces_of_justified_prose_make_no_table():
    page = b"15 Tw\n" + lines("Renewals rose across every", "regional office during the", "whole spring.")
    assert said(page) == ["Renewals rose across every regional office during the whole spring."]
