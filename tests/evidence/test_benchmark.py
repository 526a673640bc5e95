import json

import pytest

from benchmarks.grounding import main
from tests.support.ingest.made_up_week import DAY, made_up_week
from tests.support.llm.messages_server import MessagesServer


def row(output, label):
    return next(line for line in output.splitlines() if line.startswith(label)).removeprefix(label).split()


def test_planted_faults_are_counted_apart_from_true_sentences(tmp_path, capsys):
    main(["planted", str(made_up_week(tmp_path, 2, tokens=400)), "--as-of", str(DAY), "--each", "3"])
    output = capsys.readouterr().out
    assert row(output, "changed figure")[:2] == ["3", "100.0%"]
    assert row(output, "true: verbatim") == ["3", "0.0%", "0.0%"]


@pytest.mark.parametrize(("model", "accuracy"), [("extractive", "75.0"), ("claude", "100.0")])
def test_summedits_is_scored_as_balanced_accuracy_on_any_model(tmp_path, capsys, monkeypatch, model, accuracy):
    summaries = {"Acme sold 40 seats.": 1, "Acme sold 50 seats.": 0, "Acme sold 40 seats by post.": 0}
    cases = [{"doc": "Acme sold 40 seats.", "summary": text, "label": label} for text, label in summaries.items()]
    (tmp_path / "news.json").write_text(json.dumps(cases))

    def answer(body):
        return {"reason": "As it says.", "holds": "by post" not in json.dumps(body["messages"])}

    with MessagesServer(answer) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        main(["summedits", str(tmp_path / "news.json"), "--model", model])
    assert row(capsys.readouterr().out, "mean") == [accuracy]
