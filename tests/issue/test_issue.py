"""What both formats of the issue must say, checked on the text that a reader would see."""

import re
from dataclasses import replace

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from masthead import render
from masthead.domain.evaluation.verdicts import Absence
from masthead.domain.evidence.prose import quotation
from masthead.domain.issue.draft import Draft, Section
from masthead.domain.issue.review import overturned
from masthead.render.issue.markdown import escape
from masthead.render.text import one_line
from tests.support.records import AGENTS, HOSTILE, SEATS, USAGE, cite, fact, opinion, paragraph, week, with_draft

MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])
FORMATS = {"markdown": lambda record: MARKDOWN.render(render.issue_markdown(record)), "html": render.issue_html}


@pytest.fixture(params=FORMATS)
def page(request):
    return lambda record: lxml.html.document_fromstring(FORMATS[request.param](record))


def words(element):
    return " ".join(element.text_content().split())


def paragraph_with(document, text):
    return next(p for p in document.iter("p") if text in words(p))


def only(record, *sections):
    return with_draft(record, Draft(sections=sections))


def test_every_published_sentence_is_printed(page):
    record = week()
    printed = words(page(record))
    assert [s.text for s in record.draft.sentences.values() if s.text not in printed] == []


def test_sections_come_in_the_drafts_order(page):
    assert [words(heading) for heading in page(week()).iter("h2")] == [
        "The thesis",
        "Deep dives",
        "Contrarian corner",
        "The reading stack",
        "Where the panel split",
        "About this issue",
    ]


def test_nothing_unreviewed_or_internal_is_printed(page):
    record = week()
    source = lxml.html.tostring(page(record), encoding="unicode")
    for hidden in ("UNCHECKED", "I weighed", "best data", "STRONG_PICK", record.run.id, *record.sources):
        assert hidden not in source
    assert not re.search(r"\bs\d+\b|\b73\b", source)


def test_a_pieces_own_source_is_linked_once_in_its_title_and_another_where_it_is_used(page):
    record = week()
    happened = paragraph_with(page(record), "Renewals took")
    assert next(page(record).iter("h3")).find("a").get("href") == record.sources[SEATS].url
    assert [a.get("href") for a in happened.iter("a")] == [record.sources[USAGE].url]


def test_each_of_a_pieces_stories_is_credited_to_its_publisher_with_no_other_label(page):
    record = only(week(), Section(kind="deep_dive", articles=(SEATS, USAGE), paragraphs=()))
    assert re.findall(r"\((.*?)\)", words(next(page(record).iter("h3")).getnext())) == [
        "Pricing Notes",
        "The Deal Desk",
    ]
    assert "single source" not in words(page(week())).lower()


def test_a_fact_from_another_story_is_linked_even_when_it_is_the_only_one(page):
    borrowed = paragraph("body", fact("Caps help.", cite(USAGE, 2)))
    record = only(week(), Section(kind="deep_dive", articles=(SEATS,), paragraphs=(borrowed,)))
    assert paragraph_with(page(record), "Caps help.").find(".//a").get("href") == record.sources[USAGE].url


def test_the_thesis_links_what_it_rests_on(page):
    thesis = paragraph_with(page(week()), "the winning price")
    assert [a.text for a in thesis.iter("a")] == ["Pricing Notes", "The Deal Desk"]


def test_a_sides_point_does_not_repeat_the_links_of_its_evidence(page):
    record = week()
    point = opinion("Seats are over.", cite(SEATS, 1) + cite(USAGE, 1))
    side = paragraph("affirm", point, *(quotation(c, record.evidence) for c in point.citations), member="builder")
    record = only(record, Section(kind="split", contest=0, paragraphs=(side,)))
    assert [a.text for a in page(record).iter("a")] == ["Pricing Notes", "The Deal Desk"]


def test_an_unresolved_dispute_shows_both_sides_and_their_evidence(page):
    split = words(page(week())).partition("Vendors should move")[2].partition("Plain text wins")[0]
    affirm, deny = split.split("Against")
    assert "Unresolved" in affirm
    assert "“Vendors with a usage tier grew 9%.”" in affirm
    assert "“Finance teams rejected 31% of usage contracts.”" in deny
    assert "assigned" not in split


def test_an_assigned_dispute_and_a_withdrawal_are_named(page):
    account = words(paragraph_with(page(week()), "Resolved"))
    assert "Contrarian was assigned to argue against, and withdrew for want of evidence" in account


def test_a_dispute_is_still_reported_when_the_review_removed_all_its_words(page):
    record = only(week(), Section(kind="split", articles=(SEATS, USAGE), contest=0, paragraphs=()))
    assert "Unresolved" in words(page(record))


def test_absent_members_are_named(page):
    record = week()
    gone = [Absence(article=article, member="builder", reason="refused") for article in record.sources]
    printed = words(page(replace(record, absences=[*record.absences, *gone])))
    assert "Builder was absent, and gave no verdicts." in printed
    assert "Closer was absent for 1 of them." in printed
    assert "absent" not in words(page(replace(record, absences=[])))


def test_no_conclusion_gives_its_reason_and_keeps_the_picks(page):
    record = week()
    record = with_draft(record, overturned(record.draft, "The evidence points both ways."))
    assert "No conclusion The evidence points both ways. Deep dives" in words(page(record))
    assert render.subject(record) == "The Pipeline: Seat pricing is running out of seats"


def test_an_issue_made_without_a_language_model_says_so(page):
    assert "No language model took part" in words(page(week(model="extractive")))
    assert "No language model" not in words(page(week()))


@pytest.mark.parametrize(
    ("numbers", "expected"),
    [
        ((1, 2), ["Meetings booked doubled in the first month. Only one in nine was held."]),
        ((2, 1), ["Only one in nine was held.", "Meetings booked doubled in the first month."]),
        ((2, 3), ["Only one in nine was held.", "Two domains were blocked as spam."]),  # a new paragraph there
    ],
)
def test_quotations_are_joined_only_where_the_source_joins_them(page, numbers, expected):
    record = week()
    quoted = paragraph("body", *(quotation(citation, record.evidence) for citation in cite(AGENTS, *numbers)))
    printed = words(page(only(record, Section(kind="deep_dive", articles=(AGENTS,), paragraphs=(quoted,)))))
    assert re.findall("“(.*?)”", printed.partition("About this issue")[0]) == expected


def test_hostile_text_stays_text(page):
    hostile, plain = page(week(HOSTILE)), page(week())
    assert [element.tag for element in hostile.iter()] == [element.tag for element in plain.iter()]
    assert [s.text for s in week(HOSTILE).draft.sentences.values() if s.text not in words(hostile)] == []


@pytest.mark.parametrize("name", ["issue.md", "issue.html"])
def test_a_newsletter_services_own_tags_are_defused(name):
    assert not re.search(r"\{\{|\{%|\*\|", render.files(week(HOSTILE + " *|UNSUB|*"))[name].replace("\\*", ""))


@pytest.mark.parametrize(
    ("url", "linked"),
    [
        ("javascript:alert(1)", None),
        ("//news.example/a", None),
        ("file:///etc/hosts", None),
        ('https://news.example/a (b)"<c>?d=1&e=%20', "https://news.example/a%20%28b%29%22%3Cc%3E?d=1&e=%20"),
    ],
)
def test_only_web_addresses_become_links(page, url, linked):
    record = week()
    record = replace(record, sources={a: s.model_copy(update={"url": url}) for a, s in record.sources.items()})
    assert {a.get("href") for a in page(record).iter("a")} == {linked} - {None}


SYNTAX = st.lists(st.sampled_from([*"\\`*_[]()<>&#;!~-+=|{}%:.1a é\n", "amp;", "http://a.b"]), min_size=1).map("".join)


@given(SYNTAX, st.sampled_from(["{}", "### {}", "**Label:** {} ([a](https://a.example))"]))
def test_escaped_markdown_reads_back_as_the_same_text(text, frame):
    text = one_line(text) or "a"
    rendered, plain = (
        lxml.html.fromstring(MARKDOWN.render(frame.format(inner))) for inner in (escape(text), "PLACEHOLDER")
    )
    assert [element.tag for element in rendered.iter()] == [element.tag for element in plain.iter()]
    assert words(rendered) == words(plain).replace("PLACEHOLDER", text)


def test_ordinary_prose_is_not_escaped():
    prose = "-5% for R&D (~3.5M) or ~$4M, in snake_case: 2 < 3 > 1, C# and #1 | it's “fine” - really! {ok}"
    assert escape(prose) == prose


@pytest.mark.parametrize(("stories", "has_link"), [((USAGE,), True), ((SEATS, USAGE), False)])
def test_a_credited_publishers_other_story_is_linked_when_a_fact_comes_from_it_alone(page, stories, has_link):
    borrowed = paragraph("body", fact("Caps help.", tuple(c for story in stories for c in cite(story, 2))))
    record = only(week(), Section(kind="deep_dive", articles=(SEATS,), paragraphs=(borrowed,)))
    sources = {article: source.model_copy(update={"publisher": "One"}) for article, source in record.sources.items()}
    links = paragraph_with(page(replace(record, sources=sources)), "Caps help.").findall(".//a")
    assert [link.get("href") for link in links] == ([sources[USAGE].url] if has_link else [])
