import datetime as dt
from functools import partial

import pytest

from masthead import render
from masthead.adapters.aws import http_api
from masthead.adapters.delivery.buttondown import Buttondown
from masthead.adapters.delivery.ghost import Ghost
from masthead.adapters.delivery.mailchimp import Mailchimp
from masthead.domain.curation.revisions import Changes
from masthead.domain.errors import MastheadError, Outage
from masthead.render.issue.letter import letter
from masthead.render.issue.paste import plain_html
from masthead.settings import Settings
from masthead.steps.curation.decide import decide
from masthead.steps.curation.revise import revise
from masthead.store.deliveries import Delivery, deliveries
from masthead.wiring.delivery import targets
from tests.support.browser import CHROMIUM, chromium
from tests.support.delivery.buttondown_server import ButtondownServer
from tests.support.delivery.ghost_server import GhostServer
from tests.support.delivery.issues import Issues
from tests.support.delivery.mailchimp_server import MailchimpServer
from tests.support.slack.events import visit
from tests.support.week import Week


@pytest.fixture
def server():
    with ButtondownServer() as server:
        yield server


@pytest.fixture
def issues(server):
    return Issues(partial(Buttondown, server.variables))


def test_the_latest_decision_holds_and_a_rejected_issue_is_not_delivered(issues, server):
    decide(issues.context, issues.runs[1], "rejected", issues.context.now() + dt.timedelta(minutes=1))

    assert "left alone" in issues.approve(1)
    assert not server.emails


def test_one_services_failure_keeps_the_approval_and_the_other_services_draft(server):
    issues = Issues(partial(Ghost, {"GHOST_URL": server.url, "GHOST_ADMIN_KEY": "a-content-key"}))
    issues.targets.append(partial(Buttondown, server.variables))

    with pytest.raises(MastheadError, match=r"not a Ghost Admin API key.*in Buttondown is ready"):
        issues.approve(1)
    assert len(server.emails) == 1 and issues.context.runs.state(issues.runs[1]).decision == "approved"


def test_two_approvals_at_once_make_one_draft(issues, server):
    class Interrupted(Buttondown):
        def create(self, letter):
            with pytest.raises(Outage, match="already on its way"):
                issues.approve(1)
            return super().create(letter)

    issues.targets = [partial(Interrupted, server.variables)]
    issues.approve(1)
    assert len(server.emails) == 1


def test_a_draft_that_format_1_made_is_updated(issues, server):
    issues.approve(1)
    stored = deliveries(issues.context.table, issues.letter().issue, "Buttondown")
    stored.put(Delivery(draft="em_1", run=issues.runs[1]))

    assert "is updated" in issues.approve(2)


def test_a_mailchimp_campaign_whose_content_was_written_unheard_is_not_made_twice():
    with MailchimpServer() as server:
        issues, server.lose_reply_to_write = Issues(partial(Mailchimp, server.variables)), 2
        with pytest.raises(Outage):
            issues.approve(1)
        issues.approve(2)
    assert ["Second thought." in email["html"] for email in server.emails.values()] == [True]


@pytest.mark.parametrize("ending", ["/", "/ghost", "/ghost/#/dashboard"])
def test_ghost_is_found_from_its_admin_pages_address_and_keeps_the_notes_anchors(ending):
    with GhostServer() as server:
        Issues(partial(Ghost, server.variables | {"GHOST_URL": server.url + ending})).approve(2)
    [post] = server.emails.values()
    assert 'href="#note-1"' in post["html"] and 'id="note-1"' in post["html"]


def test_a_service_that_is_half_set_up_names_what_is_missing(monkeypatch):
    assert not targets(Settings())
    monkeypatch.setenv("MAILCHIMP_API_KEY", MailchimpServer.key)
    [connect] = targets(Settings())
    with pytest.raises(MastheadError, match="Set MAILCHIMP_LIST_ID"):
        connect()


def test_the_copy_for_pasting_has_only_what_an_editor_keeps(issues):
    page = render.files(issues.record(2))["paste.html"]
    copy = page[page.index("<main>") : page.index("</main>")]

    assert 'href="https://alder.example/trial"' in copy and "Second thought.[1]" in copy and "A note." in copy
    assert not any(unwanted in copy for unwanted in ("style=", "<table", 'href="#', "{{", "Subject:"))


def test_markup_in_the_issue_stays_text_in_the_copy():
    copy = plain_html("<script>1</script> [a](javascript:b) `{{ c }}`", linked_notes=False)
    assert not any(live in copy for live in ("<script", "href", "{{"))


def test_a_tag_that_the_curator_typed_still_works_in_the_copy():
    copy = plain_html("Dear {{ name }}, [leave]({{ unsubscribe_url }}) Fly.io.", linked_notes=False)
    assert copy == '<p>Dear {{ name }}, <a href="{{ unsubscribe_url }}">leave</a> Fly.io.</p>\n'


def test_a_tag_that_the_curator_typed_in_the_subject_still_works():
    week = Week(1)
    first = week.play()
    markdown = render.issue_markdown(first).replace("Measure before", "{{ name }}, *measure* before", 1)
    edited = week.play(revise(week.context, first.run.id, Changes(markdown=markdown)).id)
    assert letter(edited, "issue").subject == "{{ name }}, measure before you buy"


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH.")
def test_the_button_copies_the_issue_with_its_links_even_as_a_stack_serves_the_page(issues):
    address = "https://stack.example/pages/token/paste.html"
    served = http_api.page(http_api.Request.of(visit(address)), "paste.html", render.paste_html(issues.record(2)))
    with chromium() as browser:
        page = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
        page.route("**/*", lambda route: route.fulfill(headers=served["headers"], body=served["body"]))
        page.goto(address)
        page.get_by_role("button").click()
        page.get_by_text("Copied.").wait_for()
        copied = page.evaluate("async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text()")
    assert 'href="https://alder.example/trial"' in copied and "Subtitle" not in copied
