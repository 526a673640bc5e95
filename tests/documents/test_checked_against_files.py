"""From a file to a check's result: what a source's author struck out, raised or broke across pages."""

import json

import pytest
from typer.testing import CliRunner

from masthead.cli.app import build
from tests.support.documents import line, lines, pdf, raised

FOOTNOTE = pdf(lines(f"Fernlow charges each customer $320{raised(1)} a year for support."))
HYPHEN = pdf(lines("Fernlow said that the programme improved customer reten-", "tion in every region last year."))
PAGE_BREAK = pdf(
    lines("Fernlow reviewed every account.", "The board was told that it is not") + line("Review | Page 1", 770),
    lines("expected that revenue will reach $4 million in 2027.", "Churn was flat.") + line("Review | Page 2", 770),
)
MINUS = b"Fernlow's operating margin was -4% in March.\nNet new revenue was -$2 million in April."
STRUCK = b"<p>The Team plan costs <del>$80</del> $60 a seat.</p><p><del>Fernlow laid off 200 people.</del></p>"

CASES = [
    ("a.txt", MINUS, "Fernlow's operating margin was 4% in March.", False),
    ("a.txt", MINUS, "Net new revenue was $2 million in April.", False),
    ("a.pdf", FOOTNOTE, "Fernlow charges each customer $320 a year for support.", True),
    ("a.pdf", FOOTNOTE, "Fernlow charges each customer $3201 a year for support.", False),
    ("a.html", STRUCK, "The Team plan costs $80 a seat.", False),
    ("a.html", STRUCK, "Fernlow laid off 200 people.", False),
    ("a.pdf", PAGE_BREAK, "It is expected that revenue will reach $4 million in 2027.", False),
    ("a.pdf", PAGE_BREAK, "The board was told that “it is not expected that revenue will reach $4 million”.", True),
    ("a.pdf", HYPHEN, "Fernlow said the programme “improved customer retention in every region”.", True),
    ("a.md", b"Fernlow charges $320 a year.[^1] Churn fell.\n\n[^1]: Before tax.", "Fernlow charges $1 a year.", False),
]


@pytest.mark.parametrize(("name", "source", "claim", "passes"), CASES, ids=[claim for _, _, claim, _ in CASES])
def test_a_claim_passes_only_if_the_files_reader_would_see_it(tmp_path, monkeypatch, name, source, claim, passes):
    monkeypatch.setenv("MASTHEAD_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(source)
    (tmp_path / "draft.md").write_text(claim, encoding="utf-8")

    result = CliRunner().invoke(build(), ["check", "draft.md", "--source", name, "--model", "extractive", "--json"])

    [checked] = json.loads(result.stdout)["sentences"]
    assert checked["status"] == ("supported" if passes else "unsupported")
