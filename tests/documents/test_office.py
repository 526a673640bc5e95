import datetime as dt

import pytest
from openpyxl.styles import Font

from masthead.adapters.documents.files import document_from
from masthead.domain.errors import MastheadError
from tests.support.documents import docx, run, xlsx, zipped


def test_a_word_file_reads_as_it_would_with_its_changes_accepted():
    price = [
        run("It costs "),
        "<w:del><w:r><w:delText>$90 </w:delText></w:r></w:del>",
        run("$80 ", "<w:strike/>"),
        run("$70 ", "<w:vanish/>"),
        f"<w:ins>{run('$60')}</w:ins>",
        run("1", '<w:vertAlign w:val="superscript"/>'),
        run(" a seat in &lt;b&gt;."),
    ]
    assert document_from("a.docx", docx("".join(price))).sentences == ("It costs $60 a seat in <b>.",)


def test_a_workbooks_values_keep_the_units_that_it_shows():
    def formats(sheet):
        sheet["B2"].number_format, sheet["C2"].number_format = '"$"#,##0', "0.0%"
        sheet["E2"].font = Font(strike=True)

    rows = [["Deal", "ARR", "Discount", "Close", "Was"], ["Alder", 42000, 0.125, dt.date(2027, 1, 5), 50000]]
    assert document_from("a.XLSX", xlsx(rows, formats)).sentences == (
        "Deal: Alder; ARR: $42,000; Discount: 12.5%; Close: 2027-01-05",
    )


def test_a_formula_is_never_run_and_a_hidden_sheet_is_not_read():
    def hide(sheet):
        hidden = sheet.parent.create_sheet("Old")
        hidden.append(["Deal", "ARR"])
        hidden.append(["Birch", 9])
        hidden.sheet_state = "hidden"

    assert document_from("a.xlsx", xlsx([["Deal", "ARR"], ["Alder", "=6*7"]], hide)).sentences == (
        "Deal: Alder; ARR: (a formula with no saved result)",
    )


def test_a_merged_cell_names_each_row_that_it_spans():
    rows = [["Region", "Deal", "ARR"], ["North", "Alder", 5], [None, "Birch", 6]]
    document = document_from("a.xlsx", xlsx(rows, lambda sheet: sheet.merge_cells("A2:A3")))
    assert document.sentences[1] == "Region: North; Deal: Birch; ARR: 6"


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx"])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"word/document.xml": " " * 11_000_000}), "unpacks to more"),
        (zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "damaged"),
        (b"PK\3\4 cut short", "damaged"),
        (b"\xd0\xcf\x11\xe0", "older Office file, or has a password"),
    ],
    ids=["unpacked", "entities", "cut", "old"],
)
def test_an_office_file_that_cannot_be_read_is_refused_with_the_cause(name, data, cause):
    with pytest.raises(MastheadError, match=cause):
        document_from(name, data)
