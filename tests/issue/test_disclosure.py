"""A seller's interest is disclosed once, and the curator is warned when that is lost."""

import pytest

from masthead import render
from masthead.domain.curation.revisions import Changes
from masthead.prompts.ingest.classify import Classify
from masthead.prompts.issue.audit import RunAudit
from masthead.prompts.issue.piece import WritePiece
from masthead.prompts.issue.plan import PlanIssue
from masthead.steps.curation.reports import new_warnings
from masthead.steps.curation.revise import revise
from tests.support.llm.scripted import SOUND, cite, findings, issue_plan, line
from tests.support.week import Week, document, shipped

LOST = "The sentence that introduced One Journal is gone. See that the issue still says what it sells."
FEWER = "One Journal now has fewer stories. See that the issue does not say that it has several."


def week_of(*names, sells="renewal software"):
    """One publisher wrote them all. The first leads, and the others are links."""
    panel = shipped()
    panel = panel.model_copy(update={"rules": panel.rules.model_copy(update={"per_publisher": 3, "per_theme": 3})})
    week = Week(0, {Classify: lambda question: SOUND[Classify](question) | {"sells": sells}}, panel=panel)
    lead, *links = (week.add(document(name, publisher="One Journal")).id for name in names)
    week.add(document("Elm"))  # a thesis needs a second publisher
    pieces = [("deep_dive", lead), *(("reading_stack", link) for link in links)]
    week.model.script[PlanIssue] = lambda question: issue_plan(question, *pieces)
    return week


def warnings_after(week, first, **changes):
    """Each with the name of the story whose sentence it marks."""
    record = week.play(revise(week.context, first.run.id, Changes(**changes)).id)
    return [(found.before.split()[1], found.reason) for found in new_warnings(week.context, record)]


def test_it_is_disclosed_where_the_publisher_is_first_met_whichever_of_its_stories_shows_it():
    week = week_of("Alder", "Birch")
    week.model.script[Classify] = lambda question: (
        SOUND[Classify](question) | {"sells": "renewal software" if "Birch" in question.document.title else ""}
    )
    week.play()

    alder, birch = week.id("Alder"), week.id("Birch")
    lead, link = week.model.asked(WritePiece)
    assert ([source.id for source in lead.disclose], list(lead.evidence)) == ([birch], [alder, birch])
    assert not link.disclose


@pytest.mark.parametrize(("names", "is_told"), [(("Alder", "Birch"), False), (("Alder", "Birch", "Cedar"), True)])
def test_it_says_when_one_seller_wrote_several_of_the_stories(names, is_told):
    week = week_of(*names)
    week.play()

    lead, *links = ("several of this issue's stories are its own" in text for text in week.model.prompts(WritePiece))
    assert (lead, any(links)) == (is_told, False)


@pytest.mark.parametrize(
    ("names", "dropped", "warnings"),
    [
        (("Alder", "Birch"), "Alder", [("Birch", LOST)]),
        (("Alder", "Birch"), "Birch", []),
        (("Alder", "Birch", "Cedar"), "Cedar", [("Alder", FEWER)]),
    ],
)
def test_a_dropped_story_brings_a_warning_only_if_it_outdates_the_disclosure(names, dropped, warnings):
    week = week_of(*names)
    first = week.play()

    assert warnings_after(week, first, drop=(document(dropped).url,)) == warnings


@pytest.mark.parametrize(
    ("typed", "warnings"),
    [("One Journal's Alder trial cut churn by 12% across 40 accounts.", []), ("", [LOST])],
    ids=["reworded", "cut"],
)
def test_the_curator_may_reword_it_without_a_warning(typed, warnings):
    week = week_of("Alder", "Birch")
    first = week.play()
    edited = render.issue_markdown(first).replace(first.draft.part("body")[0].text, typed, 1)

    assert [reason for _, reason in warnings_after(week, first, markdown=edited)] == warnings


def test_a_publisher_that_sells_nothing_needs_no_disclosure():
    week = week_of("Alder", "Birch", sells="")
    first = week.play()

    assert warnings_after(week, first, drop=(document("Alder").url,)) == []


def test_the_curators_own_thesis_takes_the_opening_and_the_disclosure_in_it():
    def write(question):
        article = question.piece.articles[0]
        fact = line("fact", question.evidence[article].sentence(3), cite(article, 3))
        return SOUND[WritePiece](question) | {"opening": [{"sentences": [fact]}]}

    week = week_of("Alder")
    week.model.script[WritePiece] = write
    first = week.play()

    assert warnings_after(week, first, thesis="Measure first.") == [("Alder", LOST)]


def test_the_reviewer_cannot_cut_it_unnoticed():
    def cut_the_first_fact(question):
        return question.audit == "policy" and findings((question.draft.part("body")[0].id, None))

    week = week_of("Alder", "Birch")
    week.model.script[RunAudit] = cut_the_first_fact

    assert [found.reason for found in week.play().review.findings if not found.applied] == [LOST]
