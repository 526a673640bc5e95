"""The e-mail, which is made from the Markdown, and the parts of an issue that are the curator's to set."""

from dataclasses import replace

import lxml.html
import pytest

from masthead import render
from masthead.domain.curation.revisions import Changes
from masthead.domain.panel.sections import IssueText, SectionSetting
from masthead.prompts.debate.thesis import ProposeThesis
from masthead.steps.curation.revise import revise
from tests.support.records import week, with_run
from tests.support.season import ARGUING, Season
from tests.support.week import Week, document, shipped


def with_typed(markdown, record=None):
    record = record or week()
    return render.email_html(record, f"{render.issue_markdown(record)}\n{markdown}\n")


def laid_out(*sections, **text):
    return shipped().model_copy(update={"columns": (), "sections": sections, "issue": IssueText(**text)})


def test_an_edit_changes_nothing_in_the_email_but_its_own_words():
    goodbye = '<p style="margin:0 0 14px">Goodbye.</p>\n'
    assert with_typed("Goodbye.").replace(goodbye, "", 1) == render.issue_html(week()) != with_typed("Goodbye.")


def test_the_email_is_complete_without_its_style_sheet_and_loads_nothing():
    page = lxml.html.document_fromstring(render.issue_html(week()))
    assert all(element.get("style") for element in page.body.iter("h1", "h2", "h3", "p", "a"))
    assert not page.xpath("//script | //link | //*[@src]")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("A claim.[^1]\n\n[^1]: Its source.", "//li[@id='fn1'][contains(., 'Its source.')]"),
        ("| Plan | Price |\n|---|--:|\n| Pro | 9 |", "//td[.='9'][contains(@style, ';text-align:right')]"),
        ("![A chart](https://a.example/c.png)", "//img[@src='https://a.example/c.png'][@alt='A chart']"),
        ("See https://a.example/b_c.", "//a[@href='https://a.example/b_c']"),
    ],
)
def test_footnotes_tables_images_and_bare_addresses_work(typed, found):
    assert lxml.html.document_fromstring(with_typed(typed)).xpath(found)


@pytest.mark.parametrize("label", ["The strongest objection", "Still open", "The objection that still stands"])
def test_an_objection_is_set_in_a_box_under_any_of_its_labels(label):
    """Stored issues that their curator edited may hold the last."""
    [box] = lxml.html.fromstring(with_typed(f"**{label}:** Caps annoy.")).xpath("//p[contains(., 'Caps annoy.')]")
    assert "background" in box.get("style")


def test_raw_html_and_scripted_links_stay_text():
    page = with_typed("<script>x</script> [a](javascript:x)")
    assert "&lt;script&gt;x&lt;/script&gt; [a](javascript:x)" in page


@pytest.mark.parametrize("tag", ["{{ unsubscribe_url }}", "*|UNSUB|*", "{% web_view %}", "%%{uuid}%%"])
def test_a_tag_that_the_curator_types_survives_and_the_same_in_an_article_does_not(tag):
    page = with_typed(f"[Leave]({tag}), [share](https://a.example/?u={tag}), {tag}, `{tag}`", week(f" {tag}"))
    assert f'href="{tag}"' in page
    assert f'href="https://a.example/?u={tag}"' in page
    assert page.count(tag) == 3


def test_a_publishers_name_cannot_make_a_tag_out_of_its_bylines_italics():
    record = week()
    named = {"publisher": "|UNSUB|", "published": None}
    record = replace(record, sources={a: source.model_copy(update=named) for a, source in record.sources.items()})
    assert "*|" not in render.issue_html(record)


def test_an_address_in_an_articles_text_is_no_link():
    page = lxml.html.document_fromstring(render.issue_html(week(" https://bait.example/a www.bait.example")))
    assert "https://bait.example/a" in page.text_content()
    assert not page.xpath("//a[contains(@href, 'bait')]")


def test_a_template_that_replaces_the_footer_never_takes_the_curators_words_with_it():
    extending = '{% extends "masthead/issue.html" %}{% block footer %}MY FOOT{% endblock %}'
    page = with_typed("P.S. Bye.", with_run(week(), templates={"issue.html": extending}))
    assert ("MY FOOT" in page, "P.S. Bye." in page, "About this issue" in page) == (True, True, False)


def test_the_intro_sponsor_and_footer_are_printed_once_through_revisions_and_never_checked():
    own = {"intro": "Hello, all.", "sponsor": "Acme is 93% faster.", "footer": "[Leave]({{ unsubscribe_url }})"}
    newsroom = Week(4, panel=laid_out(**own))
    record = newsroom.play()
    edited = render.issue_markdown(record).replace("93%", "94%")
    for changes in Changes(markdown=edited), Changes(drop=(document("Elm").url,)), Changes(thesis="Mine."):
        record = newsroom.play(revise(newsroom.context, record.run.id, changes).id)

    page = render.issue_html(record)
    assert [page.count(part) for part in ("Hello, all.", "Acme is", "94%", 'href="{{ unsubscribe_url }}"')] == [1] * 4
    assert not any("Acme" in prompt.task for _, prompt in newsroom.model.calls)
    assert not record.review.findings


def test_an_issue_may_be_links_and_nothing_else():
    links = SectionSetting(key="tools", title="Tools", most=20)
    season = Season(8, ARGUING, panel=laid_out(links, thesis=False, split=False))
    [record] = season.weeks(1)

    assert any(contest.is_real and contest.outcome == "unresolved" for contest in record.challenge.contests)
    assert [heading.text for heading in lxml.html.fromstring(render.issue_html(record)).iter("h2")] == ["Tools"]
    assert "conclusion" not in render.issue_markdown(record)
    assert not season.model.asked(ProposeThesis)


def test_footnotes_stand_above_the_footer():
    record = with_run(week(), panel=laid_out(footer="Leave here."))
    page = render.email_html(record, f"A claim.[^1]\n\n[^1]: Its source.\n\n{render.issue_markdown(record)}")
    assert page.index("Its source.") < page.index("Leave here.")


def test_the_curators_intro_takes_the_place_of_the_line_on_quotations():
    record = with_run(week(model="extractive"), panel=laid_out(intro="Hello, all."))
    assert "No language model" not in render.issue_markdown(record)
