"""The pieces, and the edit of the whole."""

import json

import pytest

from masthead import render
from masthead.domain.articles.documents import Citation, Document
from masthead.prompts.debate.thesis import ProposeThesis
from masthead.prompts.issue.edit import EditIssue
from masthead.prompts.issue.piece import WritePiece
from masthead.prompts.issue.subject import WriteSubject
from masthead.prompts.prose import within_limit
from tests.support.llm.scripted import CUT_OFF, SOUND, THESIS, cite, line, piece
from tests.support.week import Week, document, shipped

ADVICE = "Try the same before you renew."


def editing(reword):
    """`reword` gives a sentence's new text, "" to keep it, or None to cut it."""

    def edit(question):
        return {
            "notes": [],
            "changes": [
                {
                    "paragraph": f"{place}.{number}",
                    "becomes": [
                        {
                            "sentences": [
                                {"was": [s.id], "text": reword(s)} for s in paragraph.sentences if reword(s) is not None
                            ]
                        }
                    ],
                }
                for place, section in enumerate(question.draft.sections)
                for number, paragraph in enumerate(section.paragraphs, 1)
            ],
        }

    return {EditIssue: edit}


def test_a_piece_runs_under_its_own_headline_and_record_json_lists_it():
    def write(question):
        return piece(line("quote", citations=cite(question.piece.articles[0], 1)), headline="Call them sooner")

    week = Week(1, {WritePiece: write})
    record = week.play()
    data = json.loads(render.record_json(record))

    assert "### Call them sooner\n\n*[The Alder trial](https://alder.example/trial)" in render.issue_markdown(record)
    assert data["pieces"] == [{"section": "deep_dive", "headline": "Call them sooner", "articles": [week.id("Alder")]}]
    assert (data["subject"], data["preview"]) == ("Measure before you buy", "What the week's trials found.")


def test_the_other_pieces_are_written_with_the_lead_in_sight():
    week = Week(4)
    week.play()

    assert [len(question.written) for question in week.model.asked(WritePiece)] == [0, 1, 1, 1]


def test_every_prompt_that_writes_for_print_has_the_curators_voice():
    week = Week(2, panel=shipped().model_copy(update={"voice": ("Short. Blunt. Ours.",)}))
    week.play()

    for kind in (ProposeThesis, WritePiece, EditIssue, WriteSubject):
        assert "Short. Blunt. Ours." in week.model.prompts(kind)[0]


def test_the_edit_can_cut_what_is_said_twice():
    assert ADVICE in render.issue_markdown(Week(2).play())
    assert ADVICE not in render.issue_markdown(Week(2, editing(lambda s: None if s.text == ADVICE else "")).play())


def test_what_the_edit_rewords_keeps_its_citations_and_is_checked():
    def reword(sentence):
        if "Alder trial cut" in sentence.text:
            return "Churn fell by 12%."
        return "Churn fell by 57%." if "Birch trial cut" in sentence.text else ""

    week = Week(2, editing(reword))
    printed = {sentence.text: sentence for sentence in week.play().draft.sentences.values()}

    assert [citation.article for citation in printed["Churn fell by 12%."].citations] == [week.id("Alder")]
    assert "Churn fell by 57%." not in printed


def test_the_issue_is_edited_once_and_without_its_sources():
    week = Week(2)
    week.play()

    [prompt] = week.model.prompts(EditIssue)
    assert ADVICE in prompt
    assert "A follow-up study is planned for next spring." not in prompt


def test_a_figure_that_the_edit_invents_is_not_printed():
    def edit(question):
        kept = [{"was": [sentence.id], "text": ""} for sentence in question.draft.sections[2].sentences]
        new = [{"was": [], "text": text} for text in ("A study of 900 accounts is planned.", "Call early.")]
        return {"notes": [], "changes": [{"paragraph": "2.1", "becomes": [{"sentences": [*kept, *new]}]}]}

    printed = render.issue_markdown(Week(2, {EditIssue: edit}).play())

    assert "Call early." in printed
    assert "900" not in printed


def test_the_edit_can_neither_reword_the_thesis_nor_empty_a_piece():
    record = Week(2, editing(lambda sentence: "Buy first." if sentence.text == THESIS else None)).play()

    assert record.draft.thesis == THESIS
    assert all(section.sentences for section in record.draft.sections if section.is_story)


def test_an_issue_always_has_a_subject_and_a_preview():
    data = json.loads(render.record_json(Week(2, {WriteSubject: lambda question: CUT_OFF}).play()))

    assert "trial" in data["subject"]
    assert "trial" in data["preview"]


def test_the_subject_and_the_preview_each_rest_on_their_own_sources():
    def write(question):
        lead, second = (section.sentences[0].id for section in question.draft.sections if section.is_story)
        return SOUND[WriteSubject](question) | {"subject_from": [lead], "preview_from": [second, "s999"]}

    record = Week(2, {WriteSubject: write}).play()

    cited = [tuple(c.article for c in line.citations) for line in record.draft.sections[0].sentences]
    assert cited == [planned.articles for planned in record.plan.pieces]


def test_the_preview_keeps_every_citation_of_the_sentences_that_it_comes_from():
    def write(question):
        article = question.piece.articles[0]
        return piece(line("fact", question.evidence[article].sentence(1), cite(article, 1, 2, 3, 4)))

    def write_subject(question):
        facts = [sentence.id for sentence in question.draft.part("body")]
        return SOUND[WriteSubject](question) | {"preview_from": facts}

    draft = Week(3, {WritePiece: write, WriteSubject: write_subject}).play().draft

    [preview] = draft.part("preview")
    assert len(preview.citations) == 12
    assert set(preview.citations) == {citation for fact in draft.part("body") for citation in fact.citations}


def test_a_source_that_is_cited_many_times_does_not_crowd_out_another():
    first = [Citation(article="first", sentence=number) for number in range(1, 12)]
    second = [Citation(article="second", sentence=number) for number in (4, 2)]

    assert within_limit([*first, *first, *second]) == (*first[:6], *second)


@pytest.mark.parametrize(("year", "is_told"), [(2021, True), (2026, False)])
def test_the_writer_is_told_when_a_feed_dates_an_old_article_this_week(year, is_told):
    week = Week(0)
    dated = {"url": f"https://alder.example/{year}/05/trial", "published": "2026-12-17"}
    week.add(Document(**dict(document("Alder")) | dated))
    week.play()

    assert (f"first published in {year}." in week.model.prompts(WritePiece)[0]) == is_told
