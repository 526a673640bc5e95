"""Whatever a file holds, it is read or refused with a cause. Set FUZZ_EXAMPLES to run these at length."""

import csv
import io
import os
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from masthead.adapters.documents.files import document_from
from masthead.adapters.documents.tabular import csv_tables
from masthead.domain.errors import MastheadError
from tests.support.documents import docx, eml, line, lines, pdf, raised, run, xlsx, zipped

at_length = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 25)))

SOUND = {
    "a.csv": b'Report,Churn\n\n,Q1,,Q2,\nPlan,Won,Lost,Won,Lost\nTeam,5,6,"7,000",8%\n',
    "a.json": b'{"deal": {"arr": 5.5, "risks": ["a", null]}, "calls": [{"with": "CFO"}]}',
    "a.txt": b"Agent: It cost $5.\nClient: Good.\n\n- One\n2. Two",
    "a.md": b"---\na: 1\n---\n# Title\nIt cost ~~$6~~ $5.[^1]\n\n| a | b |\n|---|---|\n| 1 | 2 |\n> Said.",
    "a.html": b"<meta charset=utf-8><table><tr><td rowspan=2>a<td colspan=2>$5<sup>1</sup></table><blockquote>b",
    "a.eml": eml("Café", "It cost €5.\n> Said.", attached="café.txt"),
    "a.pdf": pdf(lines("It cost $5.")),
    "a.docx": docx(run("It cost $5.", "<w:b/>")),
    "a.xlsx": xlsx([["Deal", "ARR"], ["Ash", "=1"], [None, 0.5]], lambda sheet: sheet.merge_cells("A2:A3")),
}
MARKS = [bytes([byte]) for byte in b"\0\n\r\"',;:<>[]{}&=-09\xff"] + [b"\\ud800", b"&#0;", b"9" * 30, b"\xff\xfe", b""]
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), st.sampled_from(MARKS) | st.binary()), max_size=5)
CELLS = ["", "", "Plan", "Owner", "Cohort", "Report:", "# note", "Q1", "0", "1", "2", "2026", "$5", "4%", "n/a", "a, b"]
WORDS = ["-", "•", "1", "2.", "Page 1", "reten-", "tion", "A line as long as one in a column is", "Ends.", raised(1)]
SPANS = st.tuples(st.sampled_from(WORDS), st.integers(0, 12), st.sampled_from([50, 60, 320]), st.sampled_from([7, 11]))


def edited(data, edits):
    for share, length, inserted in edits:
        place = int(share * len(data))
        data = data[:place] + inserted + data[place + length :]
    return data


def is_read_or_refused(name, data):
    with suppress(MastheadError):
        document = document_from(name, data)
        assert document.hash
        assert all(block.sentences and all(block.sentences) for block in document.blocks)


@pytest.mark.parametrize("name", SOUND)
@at_length
@given(EDITS)
def test_a_damaged_file_is_read_or_refused(name, edits):
    is_read_or_refused(name, edited(SOUND[name], edits))


@pytest.mark.parametrize(("name", "part"), [("a.docx", "word/document.xml"), ("a.xlsx", "xl/worksheets/sheet1.xml")])
@at_length
@given(EDITS)
def test_an_office_file_with_damaged_markup_is_read_or_refused(name, part, edits):
    with zipfile.ZipFile(io.BytesIO(SOUND[name])) as archive:
        parts = {inner: archive.read(inner) for inner in archive.namelist()}
    is_read_or_refused(name, zipped(parts | {part: edited(parts[part], edits)}))


@at_length
@given(st.lists(st.lists(SPANS, min_size=1, max_size=20), min_size=1, max_size=3))
def test_a_pdf_of_any_layout_is_read(pages):
    drawn = (b"".join(line(text, 100 + 7 * row, left, size) for text, row, left, size in page) for page in pages)
    assert document_from("a.pdf", pdf(lines("It begins here.", top=50, left=55), *drawn)).sentences


@at_length
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=8))
def test_a_table_that_is_read_loses_no_figure(rows):
    saved = io.StringIO()
    csv.writer(saved).writerows(rows)
    try:
        tables = csv_tables(f"sep=,\n{saved.getvalue()}")
    except ValueError:
        return
    kept = " ".join(cell for table in tables for row in (*table.notes, table.header, *table.rows) for cell in row)
    assert all(cell in kept for row in rows for cell in row if cell in ("$5", "4%"))
