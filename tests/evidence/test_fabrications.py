"""A fabricated sentence of each kind enters the draft, and the record shows its removal."""

import json

import pytest

from masthead import render
from masthead.prompts.evidence.entailment import Entails
from masthead.prompts.issue.piece import Rewrite, WritePiece
from tests.support.llm.scripted import cite, line, piece
from tests.support.week import Week, document

# Each is (the sentence, the number that it cites, what the record says against it).
REJECTED = {
    "citation": ("The trial was run twice over.", 99, "sentence"),
    "changed figure": ("The trial cut churn by 57%.", 1, "lack the figure 57%"),
    "changed unit": ("The trial cut churn by 12 percentage points.", 1, "lack the figure 12 percentage points"),
    "figure from another sentence": ("Renewal calls took 12% less time.", 2, "lack the figure 12%"),
    "swapped name": ("The Globex trial cut churn by 12%.", 1, "lacks the name Globex"),
    "altered quotation": ("It says that calls “began later and took less time”.", 2, "lack the words"),
}
SUSPECTED = {
    "negation": ("The trial did not cut churn by 12%.", 1, 'has "not"'),
    "dropped hedge": ("The sample is too small to generalise from.", 3, 'hedges with "may"'),
    "direction": ("The trial raised churn by 12%.", 1, '"raised" where the source has "cut"'),
    "figure moved to another subject": ("The trial cut costs by 12%.", 1, "gives 12% for churn"),
    "inference": ("The trial cut churn because calls were recorded.", 1, 'says "because"'),
}


def play(text, number, entails, publisher="Field Notes"):
    """The writer puts the sentence in Alder's deep dive, and writes it again when it is asked to mend it."""

    def write(question):
        if "Alder" not in question.source.title or question.shape == "column":
            return None
        source = question.source.id
        return piece(line("quote", citations=cite(source, 5)), line("fact", text, cite(source, number)))

    def rewrite(question):
        return line("fact", text, question.sentence.model_dump()["citations"])

    week = Week(0, {WritePiece: write, Rewrite: rewrite, Entails: entails})
    week.add(document("Alder", publisher))
    week.add(document("Birch", "Trade Weekly"))
    return week.play()


def removal(record, text):
    assert text in [sentence.text for sentence in record.first_draft.sentences.values()]
    assert text not in render.issue_markdown(record)
    published = json.loads(render.record_json(record))
    assert text not in [sentence["text"] for sentence in published["sentences"]]
    assert ("citation", text, None) in [(f["audit"], f["before"], f["after"]) for f in published["findings"]]
    return next(finding for finding in record.review.findings if finding.before == text and finding.after is None)


def heeds_suspicions(question):
    return {"reason": "; ".join(question.suspicions), "holds": not question.suspicions}


@pytest.mark.parametrize("kind", REJECTED)
def test_code_removes_what_it_rejects_even_if_the_model_would_pass_it(kind):
    text, number, reason = REJECTED[kind]
    finding = removal(play(text, number, lambda question: {"reason": "Fine.", "holds": True}), text)
    assert (finding.by, reason in finding.reason) == ("code", True)


@pytest.mark.parametrize("kind", SUSPECTED)
def test_a_suspicion_reaches_the_model_and_the_sentence_goes_when_it_agrees(kind):
    text, number, reason = SUSPECTED[kind]
    finding = removal(play(text, number, heeds_suspicions, "Alder" if "vendor" in kind else "Field Notes"), text)
    assert (finding.by, reason in finding.reason) == ("entailment", True)


def test_a_suspicion_that_the_model_dismisses_removes_nothing():
    text, number, _ = SUSPECTED["dropped hedge"]
    assert text in render.issue_markdown(play(text, number, lambda question: {"reason": "Fine.", "holds": True}))


def test_the_model_removes_an_invention_that_code_cannot_see():
    text = "Renewal calls were recorded and took less time."

    def entails(question):
        assert not (question.claim == text and question.suspicions)
        return {"reason": "Nothing was recorded.", "holds": question.claim != text}

    assert removal(play(text, 2, entails), text).reason == "Nothing was recorded."
