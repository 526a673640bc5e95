"""A fabricated sentence of each kind enters the draft, and the record shows its removal."""

import json

import pytest

from masthead import render
from masthead.prompts.evidence.paragraph import CheckFacts
from masthead.prompts.issue.piece import WritePiece
from tests.support.llm.scripted import cite, fact_check, line, piece
from tests.support.week import Week

# Each is (the sentence, the number that it cites, what the record says against it).
REJECTED = {
    "citation": ("The trial was run twice over.", 99, "sentence"),
    "changed figure": ("The trial cut churn by 57%.", 1, "57%"),
    "altered quotation": ("It says that calls “began later and took less time”.", 2, "began later"),
}


def play(text, number, check=fact_check):
    def write(question):
        source = question.piece.articles[0]
        return piece(line("quote", citations=cite(source, 5)), line("fact", text, cite(source, number)))

    return Week(1, {WritePiece: write, CheckFacts: check}).play()


def removal(record, text):
    assert text in [sentence.text for sentence in record.first_draft.sentences.values()]
    assert text not in render.issue_markdown(record)
    published = json.loads(render.record_json(record))
    assert text not in [sentence["text"] for sentence in published["sentences"]]
    assert ("citation", text, None) in [(f["audit"], f["before"], f["after"]) for f in published["findings"]]
    return next(finding for finding in record.review.findings if finding.before == text and finding.after is None)


@pytest.mark.parametrize("kind", REJECTED)
def test_code_removes_what_it_rejects_even_if_the_model_would_pass_it(kind):
    text, number, reason = REJECTED[kind]
    finding = removal(play(text, number), text)
    assert (finding.by, reason in finding.reason) == ("code", True)


def test_a_suspicion_reaches_the_model_and_removes_nothing_once_it_is_dismissed():
    text, doubts = "The trial did not cut churn by 12%.", []

    def check(question):
        doubts.extend(doubt for each in question.doubts.values() for doubt in each)

    assert text in render.issue_markdown(play(text, 1, check))
    assert doubts


def test_the_model_removes_an_invention_that_code_cannot_see():
    text = "Renewal calls were recorded and took less time."
    record = play(text, 2, lambda question: fact_check(question, {text: "Nothing was recorded."}))

    assert removal(record, text).reason == "Nothing was recorded."
