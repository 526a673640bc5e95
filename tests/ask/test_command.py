import csv
import json

import pytest
from typer.testing import CliRunner

from masthead.cli.app import build
from tests.support.documents import docx, eml, lines, pdf, run, xlsx


@pytest.fixture
def ask(tmp_path, monkeypatch):
    monkeypatch.setenv("MASTHEAD_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(build(), ["ask", *arguments], catch_exceptions=False)


def test_a_folder_of_office_files_gives_a_review_whose_receipts_are_their_passages(ask, tmp_path):
    files = {
        "call.docx": (docx(run(said := "The champion presented our business case.")), said),
        "crm.xlsx": (xlsx([["Stage", "Amount"], ["Proposal", 42000]]), "Stage: Proposal; Amount: 42000"),
        "mail/reply.eml": (eml("Timing", said := "The security review has not started."), said),
        "order.pdf": (pdf(lines(said := "The price is $42,000 for a term of one year.")), said),
    }
    (tmp_path / "deal/mail").mkdir(parents=True)
    for name, (data, _) in files.items():
        (tmp_path / "deal" / name).write_bytes(data)
    (tmp_path / "deal/~$call.docx").write_bytes(b"Word's lock")

    ask("deal", "--panel", "deal-review", "--out", "deal/review")
    ask("deal", "--panel", "deal-review", "--out", "again")

    record = json.loads((tmp_path / "again/record.json").read_text(encoding="utf-8"))
    articles = {article["id"]: article for article in record["articles"]}
    cited = [(articles[c["article"]], c["sentence"]) for s in record["sentences"] for c in s["citations"]]
    assert len(articles) == len(files)
    assert {article["publisher"]: article["sentences"][number - 1] for article, number in cited} == {
        name: passage for name, (_, passage) in files.items()
    }
    steps = (tmp_path / "again/report.md").read_text(encoding="utf-8").split("## Next steps")[1]
    assert "The security review has not started." in steps


def test_the_sample_is_ranked_with_no_key(ask, tmp_path):
    ask("--each", "--sample", "--out", "out")

    with (tmp_path / "out/ranking.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["rank"] for row in rows] == [str(rank) for rank in range(1, 21)]
    assert list(dict.fromkeys(row["group"] for row in rows)) == ["your_yes", "agreed", "lone", "rest", "your_no"]
    assert "No language model took part" in (tmp_path / "out/report.md").read_text(encoding="utf-8")
