"""Code and the model together, on one paragraph."""

import pytest

from masthead.adapters.models.extractive import Extractive
from masthead.domain.articles.documents import Block, Citation, Document
from masthead.domain.evidence.prose import Sentence
from masthead.domain.llm.choice import models_for
from masthead.prompts.evidence.paragraph import CheckFacts
from masthead.steps.context import Context
from masthead.steps.evidence.paragraphs import check_paragraph
from masthead.steps.llm.asking import Asker
from masthead.steps.llm.meter import Budget
from masthead.store.answers import Answers
from tests.support.llm.scripted import CUT_OFF, Scripted, fact_check
from tests.support.week import shipped

ACME = (
    "Acme raised $1.2M in March.",
    "The new plan may reduce churn among small customers.",
    "The office has a new kitchen.",
    "Its billing vendor is Tallyho.",
)
SOURCES = {"a1": Document(title="A year at Acme", publisher="Acme", blocks=(Block(sentences=ACME),))}


def cited(*numbers):
    return tuple(Citation(article="a1", sentence=number) for number in numbers)


def fact(text, *numbers, author="model"):
    return Sentence(text=text, kind="fact", citations=cited(*numbers), author=author)


TRUE = fact("Acme raised $1.2 million.", 1)
SUSPECT = fact("The new plan reduces churn among small customers.", 2)
INVENTED = fact("Acme raised $7M.", 1)
OPINION = Sentence(text="Take your ten largest contracts and read them.", kind="opinion")


@pytest.fixture
def check(table):
    def run(model, *sentences, **more):
        context = Context(table=table, model=lambda provider: model)
        answers = Answers(table, "check", attempt=1)
        asker = Asker(context, models_for(shipped(), "claude"), answers, "check", Budget(5, "the budget"))
        return check_paragraph(asker, shipped(), sentences, SOURCES, **more)

    return run


def outcomes(checks):
    return [(check.status, check.code, check.by) for check in checks]


def test_the_model_settles_a_suspicion_but_cannot_lift_a_rejection(check):
    def passes_all(question):
        return {"sentences": [{"n": n, "fault": "", "ruling": "supported", "cite": []} for n in (1, 2, 3)]}

    assert outcomes(check(Scripted({CheckFacts: passes_all}), TRUE, SUSPECT, INVENTED)) == [
        ("supported", "clear", "entailment"),
        ("supported", "suspicion", "entailment"),
        ("unsupported", "rejection", "code"),
    ]


def test_one_call_sees_the_paragraph_what_precedes_it_and_the_whole_source_in_a_cached_prefix(check):
    model = Scripted()
    check(model, TRUE, SUSPECT, OPINION, before="Acme had a good year.")
    [(_, prompt)] = model.calls
    assert prompt.cached
    assert all(sentence in prompt.shared for sentence in ACME)
    assert all(text in prompt.task for text in (TRUE.text, OPINION.text, "Acme had a good year.", '"may"'))


@pytest.mark.parametrize("ruling", ["unsupported", "cannot_tell"])
def test_a_fact_inside_an_opinion_is_ruled_on_with_the_words_at_fault(check, ruling):
    smuggled = Sentence(text="Wisely, it shut the kitchen.", kind="opinion")
    model = Scripted({CheckFacts: lambda q: fact_check(q, {smuggled.text: "Nothing was shut."}, ruling)})
    passed, failed = check(model, OPINION, smuggled)
    assert (passed.status, passed.kind) == ("supported", "opinion")
    assert (failed.status, failed.kind, failed.reason) == (ruling, "fact", "Nothing was shut.")


@pytest.mark.parametrize(("given", "kept"), [([1, 4], (1, 4)), ([4, 99], (4,)), ([99], (1,)), ([], (1,))])
def test_the_model_mends_a_citation_but_only_with_sentences_that_exist(check, given, kept):
    ruling = {"n": 1, "fault": "", "ruling": "supported", "cite": [{"source": "a1", "sentences": given}]}
    [checked] = check(Scripted({CheckFacts: lambda q: {"sentences": [ruling]}}), fact("Acme uses Tallyho.", 1))
    assert (checked.status, checked.citations) == ("supported", cited(*kept))


def test_where_the_model_declines_a_suspicion_stands(check):
    assert outcomes(check(Extractive(), TRUE, SUSPECT, OPINION)) == [
        ("supported", "clear", "code"),
        ("unsupported", "suspicion", "code"),
        ("supported", "clear", "code"),
    ]


def test_no_usable_reply_is_neither_a_pass_nor_a_failure(check):
    checks = check(Scripted({CheckFacts: lambda q: CUT_OFF}), TRUE, SUSPECT, INVENTED)
    assert [checked.status for checked in checks] == ["unchecked", "unchecked", "unsupported"]


def test_a_sentence_that_the_reply_leaves_out_is_unchecked_and_the_rest_keep_their_rulings(check):
    model = Scripted({CheckFacts: lambda q: {"sentences": fact_check(q)["sentences"][:1]}})
    assert [checked.status for checked in check(model, TRUE, SUSPECT)] == ["supported", "unchecked"]


def test_copied_sentences_and_codes_own_need_no_model(check):
    model = Scripted()
    sentences = fact(ACME[0], 1, author="source"), fact(ACME[0], 2, author="source"), fact("3 of 7.", author="code")
    assert [checked.status for checked in check(model, *sentences)] == ["supported", "unsupported", "supported"]
    assert not model.calls


def test_a_sources_internal_id_is_never_printed(check):
    [checked] = check(Scripted(), fact("Acme raised money (a1).", 1))
    assert checked.code == "rejection"
