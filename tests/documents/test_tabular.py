import io

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject, NumberObject

from masthead.adapters.documents.pdf import text_of_pdf
from masthead.adapters.documents.tabular import blocks_from_csv, blocks_from_json

CLEAN = 'account,arr,note\nAlder,"42,000",renewed\nBirch,900,\n'
ROWS = ["account: Alder; arr: 42,000; note: renewed", "account: Birch; arr: 900"]


def rows(blocks):
    return [block.sentences[0] for block in blocks if block.kind == "row"]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\n,,\n\n"),
        "account;arr;note\nAlder;42,000;renewed\nBirch;900;\n",
        "sep=;\naccount;arr;note\nAlder;42,000;renewed\nBirch;900;\n",
        "account\tarr\tnote\nAlder\t42,000\trenewed\nBirch\t900\n",
        "Renewals,,\n\n" + CLEAN,
        'account, arr, note,,\nAlder, "42,000", renewed,,\naccount, arr, note,,\nBirch, 900,,,\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved):
    assert rows(blocks_from_csv(saved)) == ROWS


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("account,arr\nAlder,42,000\nBirch,900\n", "more cells than the header"),
        ("Alder,42000\nBirch,900\n", "column names"),
        ('account,arr\n"Alder,42000\nBirch,900\n', "not closed"),
    ],
)
def test_a_table_that_could_be_misread_is_refused_with_the_cause(saved, cause):
    with pytest.raises(ValueError, match=cause):
        blocks_from_csv(saved)


def test_json_fields_and_rows_carry_their_own_labels_and_digits():
    text = '{"deal": {"arr": 42000.50, "signed": false, "risks": []}, "calls": [{"with": "CFO", "minutes": 30}]}'

    assert rows(blocks_from_json(text)) == [
        "deal > arr: 42000.50",
        "deal > signed: false",
        "deal > risks: none",
        "calls: with: CFO; minutes: 30",
    ]


def test_json_lines_read_like_a_list_and_a_repeated_key_loses_nothing():
    assert blocks_from_json('{"a": 1}\n{"a": 2}\n') == blocks_from_json('[{"a": 1}, {"a": 2}]')
    assert rows(blocks_from_json('{"a": 1, "a": 2}')) == ["a: 1", "a: 2"]


def test_broken_json_is_refused_with_its_line():
    with pytest.raises(ValueError, match="line 2"):
        blocks_from_json('{"a": 1,\n b: 2}')


def pdf(*pages):
    """A page is its text, or None for a picture of one."""

    def entries(**values):
        return DictionaryObject(
            {NameObject(f"/{key}"): NameObject(v) if isinstance(v, str) else v for key, v in values.items()}
        )

    def stream(data, **values):
        made = DecodedStreamObject()
        made.set_data(data)
        made.update(entries(**values))
        return made

    writer, saved = PdfWriter(), io.BytesIO()
    for text in pages:
        page = writer.add_blank_page(600, 800)
        if text:
            resources = entries(Font=entries(F=entries(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")))
        else:
            size = {"Width": NumberObject(1), "Height": NumberObject(1), "BitsPerComponent": NumberObject(8)}
            resources = entries(XObject=entries(I=stream(b"\0", Subtype="/Image", ColorSpace="/DeviceGray", **size)))
        page.update(entries(Resources=resources))
        page.replace_contents(stream(f"BT /F 12 Tf 50 700 Td ({text}) Tj ET".encode() if text else b"/I Do"))
    writer.write(saved)
    return saved.getvalue()


def test_a_pdfs_text_is_read():
    assert text_of_pdf(pdf("Churn fell by 12% in the trial.")).strip() == "Churn fell by 12% in the trial."


@pytest.mark.parametrize(
    ("data", "cause"), [(pdf("Churn fell by 12% in the trial.", None), "page 2 is a scanned"), (b"no", "not a PDF")]
)
def test_a_scanned_or_damaged_pdf_is_refused_with_the_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        text_of_pdf(data)


def test_a_header_whose_first_column_has_no_name_is_still_the_header():
    assert rows(blocks_from_csv(",stage\nAlder,won\nBirch,lost\n")) == ["Alder; stage: won", "Birch; stage: lost"]


def test_a_stray_comma_in_a_single_column_is_not_taken_for_a_header():
    with pytest.raises(ValueError, match="more cells than the header"):
        blocks_from_csv("notes\nGood call\nPrice, not features, is the issue\nChampion left\n")


def test_a_long_field_is_cited_by_its_sentences():
    [block] = blocks_from_json('{"transcript": "%s"}' % ("The buyer asked about price. " * 100))

    assert block.sentences[:2] == ("transcript: The buyer asked about price.", "The buyer asked about price.")
