import json

import pytest

from masthead import render
from masthead.domain.curation.revisions import Changes
from masthead.domain.errors import MastheadError
from masthead.domain.runs.pool import carries
from masthead.prompts.debate.disputes import Argue
from masthead.prompts.debate.thesis import ProposeThesis
from masthead.prompts.evaluation.verdict import Judge
from masthead.prompts.issue.audit import RunAudit
from masthead.prompts.issue.piece import WritePiece
from masthead.steps.curation.reports import revision_notes
from masthead.steps.curation.revise import revise
from tests.support.llm.scripted import OPENING, SOUND, THESIS, cite, findings, line
from tests.support.week import Week, document, shipped

ADVICE = "Try the same before you renew."


@pytest.fixture
def week():
    week = Week(5, panel=shipped().model_copy(update={"columns": ()}))
    week.first = week.play()
    week.printed = render.issue_markdown(week.first)
    week.model.calls.clear()
    return week


def revised(week, parent=None, **changes):
    return week.play(revise(week.context, (parent or week.first).run.id, Changes(**changes)).id)


def urls(record):
    return [record.sources[pick.article].url for pick in record.plan.picks]


def test_the_edited_markdown_is_published_exactly_and_no_verdict_is_paid_for_again(week):
    edited = week.printed.replace(ADVICE, "Steal **this**, via [my notes](https://notes.example/a).", 1)
    edited = edited.replace("## Deep dives", "Good morning.\n\n## Three big ones") + "\nP.S. See you next week.\n"
    record = revised(week, markdown=edited)

    assert render.issue_markdown(record) == edited
    html = render.issue_html(record)
    assert all(part in html for part in ("<strong>this</strong>", "https://notes.example/a", "Three big ones", "P.S."))
    assert "Subject:" not in html
    assert (record.state.revision, urls(record)) == (2, urls(week.first))
    assert not week.model.asked((Judge, Argue, WritePiece))


def test_an_edit_saved_on_windows_is_no_edit(week):
    with pytest.raises(MastheadError, match="changes nothing"):
        revised(week, markdown=week.printed.replace("\n", "\r\n") + "\r\n")


def test_checks_on_the_curators_words_warn_and_never_rewrite(week):
    invented = "The Alder trial cut churn by 57% across 40 accounts."
    week.model.script[RunAudit] = lambda question: findings(
        *((sentence, None) for sentence in question.draft.sentences)
    )
    edited = week.printed.replace("The Alder trial cut churn by 12% across 40 accounts.", invented, 1)
    record = revised(week, markdown=edited)

    assert render.issue_markdown(record) == edited
    assert any(finding.before == invented and "57%" in finding.reason for finding in record.review.findings)
    assert not any(finding.applied for finding in record.review.findings)


def test_an_edited_subject_and_thesis_become_the_records(week):
    edited = week.printed.replace(THESIS, "Nobody needs another tool.").replace(
        "Measure before you buy", "Stop shopping"
    )
    record = revised(week, markdown=edited)

    assert json.loads(render.record_json(record))["thesis"] == "Nobody needs another tool."
    assert render.subject(record) == "Stop shopping"


def test_a_story_cut_from_the_markdown_is_no_longer_a_pick(week):
    start = week.printed.index("### ", week.printed.index("## The reading stack"))
    record = revised(week, markdown=week.printed[:start] + week.printed[week.printed.index("### ", start + 4) :])

    assert urls(record) == urls(week.first)[:3] + urls(week.first)[4:]


def test_an_edit_survives_a_later_revision(week):
    edited = week.printed.replace(ADVICE, "Steal **this**.", 1).replace("## Deep dives", "Good morning.\n\n## Big ones")
    second = revised(week, markdown=edited + "\nP.S. Bye.\n")
    third = revised(week, second, drop=(urls(second)[1],), thesis="Nobody needs another tool.")

    issue = render.issue_markdown(third)
    assert all(kept in issue for kept in ("Steal **this**.", "Good morning.\n\n## Big ones", "P.S. Bye."))
    assert "Nobody needs another tool." in issue
    assert not any(gone in issue for gone in (THESIS, "own words"))
    assert urls(second)[1] not in issue
    assert all(url in issue for url in urls(third))


def test_the_curators_thesis_replaces_the_panels_and_its_objection(week):
    record = revised(week, thesis="Churn will fall 57% for anyone who tries.")

    assert record.draft.thesis == "Churn will fall 57% for anyone who tries."
    assert record.draft.part("objection") == []
    assert [finding.applied for finding in record.review.findings] == [False]


def test_a_swap_writes_one_piece_and_keeps_the_rest(week):
    late = week.add(document("Willow"))
    record = revised(week, swap=((urls(week.first)[1], late.url),))

    assert urls(record) == [urls(week.first)[0], late.url, *urls(week.first)[2:]]
    assert [question.piece.articles for question in week.model.asked(WritePiece)] == [(late.id,)]
    assert not week.model.asked(Judge)
    assert "The Willow trial cut churn" in render.issue_markdown(record)


def test_late_marks_bring_a_story_in_and_take_one_out(week):
    late = week.add(document("Willow"))
    week.mark("Willow", "up")
    week.mark("Alder", "down")
    record = revised(week, late_marks=True)

    assert late.url in urls(record)
    assert week.id("Alder") not in [pick.article for pick in record.plan.printed]


def test_an_instruction_rewrites_the_pieces_but_not_the_curators_own_or_an_untouched_thesis(week):
    second = revised(week, markdown=week.printed.replace(ADVICE, "Steal this.", 1))
    week.model.calls.clear()
    third = revised(week, second, instruction="shorter")

    prompts = week.model.prompts(WritePiece)
    assert len(prompts) == len(third.plan.printed) - 1
    assert all("<request>shorter</request>" in prompt and ADVICE in prompt for prompt in prompts)
    assert "Steal this." in render.issue_markdown(third)
    assert (third.draft.thesis, len(week.model.asked(ProposeThesis))) == (THESIS, 1)


def test_an_instruction_can_change_the_thesis(week):
    week.model.script[ProposeThesis] = lambda question: (
        SOUND[ProposeThesis](question) | {"thesis": "Price is the story."}
    )

    assert revised(week, instruction="make it about pricing").draft.thesis == "Price is the story."


def test_a_dropped_story_stays_out_when_the_editor_chooses_again(week):
    second = revised(week, drop=(urls(week.first)[0],))

    assert urls(week.first)[0] not in urls(revised(week, second, instruction="shorter"))


def test_the_same_request_gives_the_same_revision_and_another_the_next(week):
    first, again = (revise(week.context, week.first.run.id, Changes(thesis="One.")).id for _ in range(2))

    assert first == again
    assert revise(week.context, week.first.run.id, Changes(thesis="Two.")).revision == 3


def test_dropping_what_is_not_in_the_issue_names_the_cure(week):
    with pytest.raises(MastheadError, match=r"not in the issue.*masthead why"):
        revised(week, drop=(week.add(document("Willow")).url,))


def with_last_pick_edited(week):
    before, _, after = week.printed.rpartition(ADVICE)
    return revised(week, markdown=f"{before}I loved this one.{after}")


def test_the_curators_words_follow_a_story_to_another_place(week):
    second = with_last_pick_edited(week)
    third = revised(week, second, swap=((urls(second)[-1], urls(second)[0]),))

    issue = render.issue_markdown(third)
    assert issue.index("I loved this one.") < issue.index("## The reading stack")


def test_a_late_mark_never_displaces_a_story_that_the_curator_wrote_in():
    week = Week(8, panel=shipped().model_copy(update={"columns": ()}))
    week.first = week.play()
    week.printed = render.issue_markdown(week.first)
    second = with_last_pick_edited(week)
    late = week.add(document("Willow"))
    week.mark("Willow", "up")

    assert urls(revised(week, second, late_marks=True))[-2:] == [late.url, urls(second)[-1]]


def test_nobody_is_absent_for_stories_that_were_added_after_the_verdicts(week):
    for name in ("Willow", "Yew", "Ash"):
        week.add(document(name))
        week.mark(name, "up")

    assert revised(week, late_marks=True).absences == []


def test_a_late_note_that_a_revision_has_no_use_for_still_carries_to_next_week(week):
    week.add(document("Willow"))
    week.mark("Willow", "clear", "worth a look")
    second = revised(week, late_marks=True, thesis="Mine.")

    assert carries(week.context.marks.on(week.id("Willow")), [second.state])


def test_a_story_marked_down_is_not_offered_to_the_editor_again(week):
    week.mark("Alder", "down")
    record = revised(week, late_marks=True, instruction="shorter")

    assert record.plan.left_out[week.id("Alder")] == "The curator marked it down."


def test_an_older_mark_does_not_bring_back_a_dropped_story(week):
    week.mark("Alder", "up")
    second = revised(week, drop=(document("Alder").url,))

    assert document("Alder").url not in urls(revised(week, second, late_marks=True, thesis="Mine."))


def test_a_file_that_is_not_an_edit_of_the_issue_is_refused(week):
    with pytest.raises(MastheadError, match="shares no paragraph"):
        revised(week, markdown=render.issue_html(week.first))


@pytest.fixture
def paired():
    """Alder and Birch are one piece, and the opening has a sentence on each of the thesis's two sources."""

    def thesis(question):
        facts = [line("fact", f"The {n} trial cut churn by 12%.", cite(week.id(n), 1)) for n in ("Alder", "Birch")]
        opening = [line("opinion", OPENING), facts[0], line("opinion", "That is a lot."), facts[1]]
        return SOUND[ProposeThesis](question) | {"opening": [{"sentences": opening}]}

    week = Week(5, {ProposeThesis: thesis}, panel=shipped().model_copy(update={"columns": ()}))
    week.pair("Alder", "Birch")
    week.first = week.play()
    week.model.calls.clear()
    return week


def test_one_story_of_a_piece_can_be_dropped_and_the_opening_no_longer_speaks_of_it(paired):
    record = revised(paired, drop=(document("Alder").url,))

    assert [question.piece.articles for question in paired.model.asked(WritePiece)] == [(paired.id("Birch"),)]
    assert [s.text for s in record.draft.part("opening")] == [
        OPENING,
        "The Birch trial cut churn by 12%.",
    ]
    assert "Alder" not in render.issue_markdown(record)


def test_the_curator_is_told_of_what_still_draws_on_a_dropped_story(paired):
    edited = render.issue_markdown(paired.first).replace(OPENING, "Hear me out.")
    record = revised(paired, markdown=edited, drop=(document("Alder").url,))

    assert "Hear me out. The Alder trial" in render.issue_markdown(record)
    assert "may still draw on it.\n  The Alder trial cut churn by 12%." in "".join(
        revision_notes(paired.context, record)
    )


def test_a_whole_piece_is_dropped_by_any_of_its_stories(paired):
    record = revised(paired, drop_pieces=(document("Birch").url,))

    assert set(record.plan.dropped) == {paired.id("Alder"), paired.id("Birch")}
    assert (len(record.plan.pieces), paired.model.asked(WritePiece)) == (3, [])


def test_one_story_of_a_piece_can_be_swapped(paired):
    late = paired.add(document("Willow"))
    revised(paired, swap=((document("Alder").url, late.url),))

    [written] = paired.model.asked(WritePiece)
    assert set(written.piece.articles) == {late.id, paired.id("Birch")}


def test_pieces_change_places_within_a_section_without_being_written_again(week):
    first, second, *rest = urls(week.first)

    assert urls(revised(week, order=(second, first))) == [second, first, *rest]
    assert not week.model.asked(WritePiece)


def test_the_curators_subject_may_number_the_issue_and_is_queried_when_a_story_goes(week):
    second = revised(week, markdown=week.printed.replace("Measure before you buy", "Trials #77: on trees"))
    third = revised(week, second, drop=(urls(second)[-1],))

    assert revision_notes(week.context, second) == []
    assert "still fits.\n  Trials #77: on trees" in "".join(revision_notes(week.context, third))
