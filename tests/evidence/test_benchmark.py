import json

import pytest

from benchmarks.grounding import main
from tests.support.llm.messages_server import MessagesServer

SOURCE = "Acme sold 40 seats."


def row(output, label):
    return next(line for line in output.splitlines() if line.strip().startswith(label)).split(label)[1].split()


def test_a_paragraphs_faults_are_counted_by_kind_apart_from_its_true_sentences(tmp_path, capsys):
    faults = {SOURCE: "", "Acme sold 50 seats.": "figure", "Acme sold 40 seats by post.": "inference"}
    sentences = [{"text": text, "fault": fault} for text, fault in faults.items()]
    (tmp_path / "planted.json").write_text(json.dumps([{"sources": [{"text": SOURCE}], "sentences": sentences}]))
    main([str(tmp_path / "planted.json")])
    output = capsys.readouterr().out
    assert [row(output, f"{kind}, flagged")[0] for kind in ("true", "figure", "inference")] == [
        "0.0%",
        "100.0%",
        "0.0%",
    ]


@pytest.mark.parametrize(("model", "accuracy"), [("extractive", "75.0"), ("claude", "100.0")])
def test_summedits_is_scored_as_balanced_accuracy_on_any_model(tmp_path, capsys, monkeypatch, model, accuracy):
    summaries = {SOURCE: 1, "Acme sold 50 seats.": 0, "Acme sold 40 seats by post.": 0}
    cases = [{"doc": SOURCE, "summary": text, "label": label} for text, label in summaries.items()]
    (tmp_path / "news.json").write_text(json.dumps(cases))

    def answer(body):
        ruling = "unsupported" if "by post" in json.dumps(body["messages"]) else "supported"
        return {"sentences": [{"n": 1, "fault": "", "ruling": ruling, "cite": []}]}

    with MessagesServer(answer) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        main([str(tmp_path / "news.json"), "--model", model])
    assert row(capsys.readouterr().out, "balanced accuracy") == [accuracy]
