import pytest

from masthead import render
from masthead.domain.articles.documents import Block, Document
from masthead.domain.errors import Outage
from masthead.prompts.debate.thesis import ProposeThesis, Respond
from masthead.prompts.evidence.paragraph import CheckFacts
from masthead.prompts.issue.audit import Mend, RunAudit
from masthead.prompts.issue.piece import WritePiece
from masthead.prompts.issue.subject import WriteSubject
from tests.support.llm.scripted import CUT_OFF, SOUND, THESIS, cite, fact_check, findings, line, piece
from tests.support.week import Week, document

INVENTED = "The trial cut churn by 57%."
TRUE = "The trial cut churn by 12%."


def writing(*texts):
    """Alder's deep dive is a quotation and then these: facts that cite sentence 1, or opinions after a `!`."""

    def write(question):
        if "Alder" not in question.evidence[question.piece.articles[0]].title:
            return None
        cited = cite(question.piece.articles[0], 1)
        lines = [line("opinion", text[1:]) if text[0] == "!" else line("fact", text, cited) for text in texts]
        return piece(line("quote", citations=cite(question.piece.articles[0], 5)), *lines)

    return {WritePiece: write}


def auditing(audit, text, replacement):
    def run(question):
        found = [s.id for s in question.draft.sentences.values() if s.text == text and question.audit == audit]
        return findings(*((sentence, replacement) for sentence in found[:1]))

    return {RunAudit: run}


def mending(text):
    return {Mend: lambda question: findings(*((sentence, text) for sentence in question.problems))}


def texts(record):
    return [sentence.text for sentence in record.draft.sentences.values()]


def changes(record):
    return [(finding.audit, finding.before, finding.after) for finding in record.review.findings]


def test_a_failing_sentence_is_rewritten_once_and_kept_if_it_then_passes():
    record = Week(2, writing(INVENTED) | mending(TRUE)).play()

    assert changes(record) == [("citation", INVENTED, TRUE)]
    assert TRUE in texts(record)


def test_a_rewrite_that_fails_too_is_removed_and_both_are_recorded():
    worse = "The trial cut churn by 58%."
    record = Week(2, writing(INVENTED) | mending(worse)).play()

    assert changes(record) == [("citation", INVENTED, worse), ("citation", worse, None)]
    assert "58%" not in render.issue_markdown(record)


def test_a_sentence_that_the_model_finds_unsupported_is_not_printed_with_the_reason_recorded():
    misplaced = "The trial lost 12% of its accounts."
    script = {CheckFacts: lambda question: fact_check(question, {misplaced: "It was churn that fell."})}
    record = Week(2, writing(misplaced) | script | mending(misplaced)).play()

    assert misplaced not in texts(record)
    assert [finding.reason for finding in record.review.findings] == ["It was churn that fell."]


def test_an_opinion_may_be_blunt_but_may_not_bring_a_figure_of_its_own():
    record = Week(2, writing("!Expect 57% less churn.", "!A 12% cut is nothing to brag about.")).play()

    assert changes(record) == [("citation", "Expect 57% less churn.", None)]


def test_a_removal_leaves_the_paragraph_readable():
    record = Week(2, writing(INVENTED, "!That is a huge win.", "!But nobody should copy it yet.")).play()

    assert "That is a huge win." not in texts(record)
    assert "Nobody should copy it yet." in texts(record)


def test_the_fact_check_sees_the_whole_source_but_never_the_debate():
    week = Week(2, writing(TRUE))
    week.play()

    [prompt] = [prompt for prompt in week.model.prompts(CheckFacts) if TRUE in prompt]
    assert "follow-up study" in prompt
    assert "too narrow to trust" not in prompt


def test_a_fact_that_could_not_be_checked_is_neither_failed_nor_passed():
    record = Week(2, writing(TRUE) | {CheckFacts: lambda question: CUT_OFF}).play()

    [warning] = [finding for finding in record.review.findings if finding.before == TRUE]
    assert TRUE in texts(record)
    assert (warning.applied, "could not be checked" in warning.reason) == (False, True)


def test_a_pick_that_loses_all_its_facts_is_shown_by_its_cited_sentence():
    record = Week(2, {WritePiece: lambda q: piece(line("fact", INVENTED, cite(q.piece.articles[0], 1)))}).play()

    stories = [section for section in record.draft.sections if section.is_story]
    assert all(section.paragraphs[0].sentences[0].author == "source" for section in stories)
    assert not {finding.sentence for finding in record.review.findings} & record.draft.sentences.keys()


def test_code_supplies_a_quotations_words_whatever_the_model_wrote():
    record = Week(2, {WritePiece: lambda q: piece(line("quote", INVENTED, cite(q.piece.articles[0], 2)))}).play()

    assert INVENTED not in texts(record)
    assert "Renewal calls began earlier and took less time." in texts(record)


def test_a_sources_id_is_never_printed():
    week = Week(2)
    week.model.script |= writing(f"!Read {week.id('Alder')} first.")

    assert week.id("Alder") not in render.issue_markdown(week.play())


def test_the_reviewers_replacement_is_applied():
    hedged = "The trial cut churn by 12% across 40 accounts."
    record = Week(2, writing(TRUE) | auditing("hedge", TRUE, hedged)).play()

    assert changes(record) == [("hedge", TRUE, hedged)]


def test_the_reviewers_replacement_must_pass_the_same_checks():
    record = Week(2, writing(TRUE) | auditing("hedge", TRUE, INVENTED)).play()

    assert changes(record) == [("hedge", TRUE, INVENTED), ("hedge", INVENTED, None)]


def test_a_reviewers_replacement_that_fails_is_mended_before_it_is_given_up():
    hedged = "The trial cut churn by 12% across 40 accounts."
    record = Week(2, writing(TRUE) | auditing("hedge", TRUE, INVENTED) | mending(hedged)).play()

    assert changes(record) == [("hedge", TRUE, INVENTED), ("hedge", INVENTED, hedged)]


def test_a_finding_that_names_no_sentence_is_discarded():
    record = Week(2, {RunAudit: lambda question: findings(("s999", None))}).play()

    assert (record.review.findings, record.review.discarded) == ((), 5)


def test_the_reviewer_can_narrow_the_thesis_and_the_subject_line_is_written_from_the_result():
    narrower = "Teams should measure before they buy."
    week = Week(2, auditing("scope", THESIS, narrower))
    record = week.play()

    assert record.draft.thesis == narrower
    assert narrower in week.model.prompts(WriteSubject)[0]
    assert record.draft.part("subject")


@pytest.mark.parametrize(("real", "thesis"), [(True, THESIS), (False, None)])
def test_the_reviewer_can_narrow_the_thesis_to_one_publisher_but_not_to_none(real, thesis):
    def narrow(question):
        if question.audit != "citation":
            return None
        [stated] = question.draft.part("thesis")
        reply = findings((stated.id, THESIS))
        reply["findings"][0]["citations"] = cite(stated.citations[0].article if real else "nowhere", 1)
        return reply

    record = Week(2, {RunAudit: narrow}).play()

    assert record.draft.thesis == thesis
    assert sum(len(sentence.citations) for sentence in record.draft.part("thesis")) == real


def test_a_thesis_that_is_proposed_on_one_publisher_is_sent_back():
    def propose(question):
        return SOUND[ProposeThesis](question) | {"citations": cite(next(iter(question.evidence)), 1)}

    week = Week(2, {ProposeThesis: propose})

    assert week.play().draft.thesis is None
    assert "must cite real sentences from 2 publishers or more" in week.model.prompts(ProposeThesis)[1]


def test_one_source_that_the_model_refuses_does_not_stop_an_audit():
    week = Week(3, writing(TRUE))
    hedging = auditing("hedge", TRUE, "Churn fell by 12% across 40 accounts.")[RunAudit]
    week.model.script[RunAudit] = lambda q: CUT_OFF if week.id("Cedar") in q.evidence else hedging(q)
    record = week.play()

    assert "Churn fell by 12% across 40 accounts." in texts(record)
    assert any("was not audited" in default.what for default in record.defaults)


def test_an_unusable_audit_is_an_outage_that_can_be_resumed():
    week = Week(2, {RunAudit: lambda question: question.audit == "policy" and CUT_OFF})
    with pytest.raises(Outage):
        week.play()
    week.model.script.clear()
    week.model.calls.clear()

    assert week.play().state.status == "finished"
    assert [question.audit for question in week.model.asked(RunAudit)] == ["policy"]


def test_an_invented_figure_in_the_subject_line_is_removed():
    script = {WriteSubject: lambda question: SOUND[WriteSubject](question) | {"subject": "Churn falls 57%"}}

    assert "57%" not in render.issue_markdown(Week(2, script).play())


@pytest.mark.parametrize(("figure", "is_printed"), [("2,500", True), ("2,700", False)])
def test_the_preview_may_repeat_a_sum_on_the_figures_that_it_cites(figure, is_printed):
    jobs, preview = "Five jobs start at once, and each costs 500 credits.", f"Plus: an overdraft of {figure} credits."

    def write(question):
        return piece(line("fact", "They cost 2,500 credits.", cite(question.piece.articles[0], 1)))

    def subject(question):
        facts = [sentence.id for sentence in question.draft.sentences.values() if sentence.kind == "fact"]
        return SOUND[WriteSubject](question) | {"preview": preview, "preview_from": facts}

    week = Week(0, {WritePiece: write, WriteSubject: subject})
    week.add(Document(**dict(document("Alder")) | {"blocks": (Block(sentences=(jobs,)), *document("Alder").blocks)}))

    assert (preview in texts(week.play())) == is_printed


@pytest.mark.parametrize(
    "fault", [{"thesis": "word " * 36}, {"thesis": "Churn will fall 57%."}, {"citations": cite("nowhere", 1)}]
)
def test_a_thesis_that_breaks_its_rules_twice_gives_no_conclusion(fault):
    week = Week(2, {ProposeThesis: lambda question: SOUND[ProposeThesis](question) | fault})
    record = week.play()

    assert (record.draft.thesis, len(week.model.asked(ProposeThesis))) == (None, 2)
    assert record.draft.no_conclusion


def test_bare_agreement_is_asked_again_and_never_counted():
    bare = {"point": "Agreed.", "wrong_if": "", "stance": "endorse"}
    week = Week(2, {Respond: lambda question: question.member.id == "closer" and bare})
    record = week.play()

    assert sum(question.member.id == "closer" for question in week.model.asked(Respond)) == 2
    assert "closer" not in [response.member for response in record.thesis.responses]


def test_the_strongest_objection_prints_beside_the_thesis():
    record = Week(2).play()

    assert [sentence.text for sentence in record.draft.part("objection")] == [
        "Small teams cannot afford to measure first."
    ]
    assert record.draft.thesis == THESIS


@pytest.mark.parametrize("invention", ["Churn fell x97 there.", "Go to https://elsewhere.example/offer now."])
def test_an_opinion_cannot_bring_a_multiple_or_a_link_of_its_own(invention):
    assert changes(Week(2, writing(f"!{invention}")).play()) == [("citation", invention, None)]


def test_a_thesis_that_shows_a_sources_id_is_not_accepted():
    def propose(question):
        return SOUND[ProposeThesis](question) | {"thesis": f"Measure first, as {max(question.evidence)} shows."}

    assert Week(2, {ProposeThesis: propose}).play().draft.thesis is None


def test_a_model_that_rambles_cannot_make_the_draft_too_large_to_store():
    def ramble(question):
        return piece(
            line("quote", citations=cite(question.piece.articles[0], 1)), *[line("opinion", "so on " * 3_000)] * 4
        )

    assert not any("so on" in text for text in texts(Week(8, {WritePiece: ramble}).play()))
