import pytest

from masthead.adapters.documents.files import document_from, read_document
from masthead.adapters.documents.limits import FILE_LIMIT
from masthead.domain.errors import MastheadError

LONG = "The trial that ran through the whole of last spring cut"
SENTENCES = ("Results", f"{LONG} 12% of churn.", "Calls were shorter.", "No refunds")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("notes.txt", f"Results\n{LONG}\n12% of churn. Calls were shorter.\n\n- No refunds\n"),
        ("NOTES.TXT", f"\ufeffResults\r\n\r\n\r\n{LONG}\r\n12% of churn. Calls were shorter.\r\n1. No refunds"),
        ("notes.MD", f"---\ndraft: true\n---\n# Results\n{LONG}\n**12%** of churn. Calls were shorter.\n* No refunds"),
        ("notes.html", f"<h2>Results</h2><p>{LONG} <b>12%</b> of churn. Calls were shorter.<ul><li>No refunds</ul>"),
    ],
)
def test_each_kind_of_file_gives_the_same_sentences(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert read_document(tmp_path / name).sentences == SENTENCES


def test_each_speakers_line_in_a_transcript_stands_alone(tmp_path):
    (tmp_path / "call.txt").write_text(f"Agent: {LONG} churn\nClient: Good")
    assert read_document(tmp_path / "call.txt").sentences == (f"Agent: {LONG} churn", "Client: Good")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "Cannot read"),
        (b" \n", "no text"),
        (b"PK\3\4", "not text"),
        (b"a" * (FILE_LIMIT + 1), "larger than"),
    ],
    ids=["missing", "empty", "binary", "size"],
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "notes.txt").write_bytes(content)
    with pytest.raises(MastheadError, match=cause) as raised:
        read_document(tmp_path / "notes.txt")
    assert "notes.txt" in str(raised.value)


@pytest.mark.parametrize(
    ("name", "content"), [("a.CSV", "firm,arr\r\nAcme,9"), ("a.json", '[{"firm":"Acme","arr":9}]')]
)
def test_a_tables_rows_carry_their_labels(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    document = read_document(tmp_path / name)
    assert (document.publisher, document.sentences) == (name, ("firm: Acme; arr: 9",))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", "{", "not valid JSON"),
        ("a.pdf", "Hello", "not a PDF"),
        ("a.txt", "word " * 80_000, "Split it"),
        ("a.jsonl", '{"a": 1}\n' * 500_000, "Split it"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.csv", "deal,notes\nAlder," + "x" * 500_000, "cell that starts on line 2 is longer"),
        ("a.txt", "{\\rtf1 Hello}", "RTF"),
        ("a.html", "<p>a" * 200_000, "more than 100,000 tags"),
        ("a.md", "- a\n" * 20_000, "more than 15,000 lines"),
    ],
    ids=["json", "pdf", "too much to store", "huge", "nested", "long cell", "rtf", "tags", "lines"],
)
def test_a_readers_refusal_names_the_file(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(MastheadError, match=f"{name}.*{cause}"):
        read_document(tmp_path / name)


def test_a_table_pasted_from_a_chat_or_a_terminal_reads_as_the_table(tmp_path):
    path = tmp_path / "deals.csv"
    path.write_text("```csv\naccount,stage\n\x1b[32mAlder\x1b[0m,won\x00\n```\n")

    assert read_document(path).sentences == ("account: Alder; stage: won",)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Café: “€9”"),
        ("a.md", "Café: “€9”"),
        ("a.html", "<p>Café: “€9”"),
        ("a.csv", "Café\t\r\n“€9”\t"),
        ("a.json", '{"Café": "“€9”"}'),
    ],
)
def test_text_opens_as_excel_and_notepad_save_it(name, content, encoding):
    assert document_from(name, content.encode(encoding)).sentences == ("Café: “€9”",)


def test_a_footnotes_mark_in_markdown_hides_no_stop():
    saved = b"Fernlow charges $320 a year.[^1] Churn fell to 4%.\n\n[^1]: Before tax."
    assert document_from("a.md", saved).sentences == (
        "Fernlow charges $320 a year.",
        "Churn fell to 4%.",
        "Before tax.",
    )


@pytest.mark.parametrize("said", ["Set the <title> first.", "Add a <script> tag.", "<script> tags block the page."])
def test_markdown_that_speaks_of_a_tag_loses_nothing_after_it(said):
    saved = f"{said}\n\nIt costs <del>$80</del> $60."
    assert document_from("a.md", saved.encode()).sentences == (said, "It costs $60.")
