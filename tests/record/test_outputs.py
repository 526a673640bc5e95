"""record.json, and what record.html holds before any script runs."""

import json
import re
import subprocess
import sys
from dataclasses import replace

import lxml.html
import pytest

from masthead import project, render
from masthead.domain.articles.documents import Block, Document
from masthead.domain.curation.edits import Edit
from masthead.domain.curation.revisions import Changes
from masthead.domain.history.health import AlarmReading
from masthead.domain.issue.draft import Draft, Section
from masthead.domain.issue.review import overturned
from masthead.prompts.debate.disputes import Argue
from masthead.render.record.heat_map import FOLD, heat_map
from masthead.render.record.passages import cells
from masthead.steps.curation.revise import revise
from tests.support.llm.scripted import CUT_OFF
from tests.support.records import HOSTILE, SEATS, USAGE, WEBINAR, opinion, paragraph, question, week, with_draft
from tests.support.week import Week, document

PROMISED = {
    "articles": {"id", "url", "title", "theme", "sentences"},
    "verdicts": {"article", "persona", "act", "confidence", "assessment", "from_article"},
    "shortlist": {"article", "track", "score"},
    "picks": {"article", "section"},
    "disputes": {"articles", "proposition", "outcome"},
    "findings": {"audit", "sentence", "before", "after"},
    "sentences": {"id", "text", "kind", "citations"},
}


def data(record):
    return json.loads(render.record_json(record))


def page(record):
    return lxml.html.document_fromstring(render.record_html(record))


def topic(record, name):
    return " ".join(" ".join(page(record).get_element_by_id(name).itertext()).split())


@pytest.mark.parametrize("key", PROMISED)
def test_the_json_keeps_its_promised_keys(key):
    assert set(data(week())[key][0]) >= PROMISED[key]


def test_the_json_gives_the_published_result():
    record = week()
    found = data(record)
    assert (found["status"], found["thesis"]) == ("concluded", record.draft.thesis)
    assert [sentence["id"] for sentence in found["sentences"]] == list(record.draft.sentences)
    assert (
        found["verdicts"][0] | {"persona": "builder", "confidence": 80, "stated_confidence": 90} == found["verdicts"][0]
    )
    assert (found["shortlist"][0]["article"], found["shortlist"][0]["track"]) == (USAGE, 1)
    assert (found["usage"]["calls"], found["usage"]["usd"]) == (29, 1.0)


def test_a_citation_in_the_json_counts_from_one():
    found = data(week(HOSTILE))
    articles = {article["id"]: article["sentences"] for article in found["articles"]}
    quotations = [sentence for sentence in found["sentences"] if sentence["author"] == "source"]
    assert quotations
    for sentence in quotations:
        [citation] = sentence["citations"]
        assert articles[citation["article"]][citation["sentence"] - 1] == sentence["text"]


def test_an_overturned_thesis_is_null_in_the_json():
    found = data(with_draft(week(), overturned(week().draft, "Too thin.")))
    assert (found["status"], found["thesis"], found["no_conclusion"]) == ("no_conclusion", None, "Too thin.")


def test_the_funnel_accounts_for_every_article():
    assert topic(week(), "funnel") == (
        "10 articles seen in 6 feeds 6 read by the panel "
        "turned away: 2 off topic, 1 over a week old when first seen, 1 copied from another "
        "5 shortlisted including 1 that you marked up 4 in the issue in 4 pieces"
    )


def test_a_story_that_was_swapped_in_joins_the_funnel_at_its_last_step():
    played = Week(3)
    first = played.play()
    late = played.add(document("Willow"))
    swap = Changes(swap=((first.sources[first.plan.articles[1]].url, late.url),))
    funnel = topic(played.play(revise(played.context, first.run.id, swap).id), "funnel")
    assert funnel.endswith("3 read by the panel 3 shortlisted 3 in the issue in 3 pieces, with 1 that you put in")


def test_every_article_that_is_out_has_its_reason():
    verdicts = topic(week(), "verdicts")
    assert re.search(r"Ten webinar tips \D*(Every member skipped it|\d of \d verdicts backed it)", verdicts)
    assert "The recipe story Elsewhere Off topic" in verdicts


def test_a_transcript_has_no_blank_turn_and_no_words_from_a_prompt():
    record = Week(2, {Argue: lambda question: question.stance == "deny" and CUT_OFF}).play()
    turns = [" ".join(turn.text_content().split()) for turn in page(record).find_class("deny")]
    assert turns == ["Contrarian · AgainstWas asked to take this side."]


def test_a_tables_row_is_shown_as_labels_and_values():
    row = Block(kind="row", sentences=("Deal: Acme; Note: slow; no champion; Value: $40,000",))
    table = Document(title="Deals", publisher="deals.csv", blocks=(row, Block(sentences=("One: two; three: four.",))))
    assert cells(table, 1) == [("Deal", "Acme"), ("Note", "slow; no champion"), ("Value", "$40,000")]
    assert cells(table, 2) == []


def test_a_score_is_taken_apart():
    assert "Base 15 Builder: strong pick +12 Architect: recommend +8 Contested +10 Score 45" in topic(
        week(), "shortlist"
    )


def test_a_dispute_shows_turns_evidence_and_withdrawals():
    disputes = topic(week(), "disputes")
    assert disputes.index("Growth went to usage.") < disputes.index("Only where it was signed.")
    assert "Vendors with a usage tier grew 9%." in disputes
    assert "withdrew for want of evidence Did not count: sentence 44" in disputes


def test_a_finding_is_shown_as_a_diff():
    review = page(week()).get_element_by_id("review")
    assert [element.text for element in review.iter("del")] == ["Churn tripled.", "everywhere."]
    assert [element.text for element in review.iter("ins")] == ["across 40 vendors."]


def test_members_who_work_at_once_are_timed_once():
    cost = topic(week(), "cost")
    assert "Evaluate 24 69,600 48,000 7,200 1 min 0 s $0.75" in cost
    assert cost.endswith("1 min 12 s $1.00")


def test_a_health_alarm_is_shown_with_its_cure():
    alarm = AlarmReading(name="agreement", state="alarm", figure="98% alike", cure="Sharpen the priors.")
    record = replace(week(), health=[alarm])
    assert "Agreement Alarm 98% alike Sharpen the priors." in topic(record, "health")
    assert page(record).xpath("//header//a[@href='#health']")[0].text == "1 health alarm"


def test_a_question_has_no_topics_that_only_a_week_has():
    document = page(question())
    topics = [section.get("id") for section in document.iter("section")]
    assert topics == ["receipts", "positions", "disputes", "thesis", "review", "defaults", "cost"]
    assert not document.xpath("//*[@id='funnel']")
    assert "What each member found Seat revenue is falling." in topic(question(), "receipts")


def test_an_edited_issue_shows_what_was_added_and_not_what_was_deleted():
    own = Section(kind="own", title="Added", paragraphs=(paragraph("body", opinion("See you next week.")),))
    record = with_draft(week(), Draft(sections=(Section(kind="deep_dive", articles=(SEATS,), paragraphs=()), own)))
    receipts = topic(replace(record, edit=Edit(text="See you next week.", draft=record.draft)), "receipts")
    assert "Added See you next week." in receipts
    assert "Seat pricing" not in receipts


def test_a_huge_pool_is_folded_and_loses_no_row():
    record = week()
    more = {f"n{n}": record.sources[WEBINAR].model_copy(update={"id": f"n{n}"}) for n in range(2 * FOLD)}
    groups = heat_map(replace(record, sources={**record.sources, **more}))
    assert [len(group.rows) for group in groups] == [5, FOLD, FOLD, 1]
    assert groups[0].rows[0].source.id == SEATS  # the lead


def test_hostile_text_adds_nothing_to_the_page():
    hostile, plain = page(week(HOSTILE)), page(week())

    def shape(document):
        return [(e.tag, e.keys(), e.get("href")) for e in document.iter() if e.tag not in ("ins", "del")]

    assert shape(hostile) == shape(plain)
    assert "Your note: underrated" + HOSTILE in topic(week(HOSTILE), "shortlist")


def test_importing_the_package_loads_neither_jinja_nor_pydantic():
    code = "import sys, masthead.render; sys.exit(bool({'jinja2', 'pydantic'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], cwd=project.ROOT / "layers" / "core", check=True)
