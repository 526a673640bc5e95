"""Links, instructions and decisions, from the curator's act to Masthead's reply."""

import json
from dataclasses import replace

import pytest

from masthead.adapters.slack import requests as slack_requests
from masthead.adapters.slack.chat import SlackChat
from masthead.domain.articles.marks import NOTE_LIMIT
from masthead.domain.errors import MastheadError, Outage, Stopped
from masthead.steps.curation.decide import decide
from masthead.steps.ingest.classify import classify
from masthead.steps.slack.listening import hear
from masthead.steps.slack.posting import Poster
from masthead.steps.slack.worker import carry_out
from tests.support.slack.events import latest
from tests.support.slack.office import office as office  # a fixture
from tests.support.slack.server import CHANNEL, TOKEN
from tests.support.week import document

OAK, ELM = (f"<{document(name).url}>" for name in ("Oak", "Elm"))


class Runner:
    """Both the worker's queue and the services that it calls on. `trouble` holds what a service does first."""

    def __init__(self, office):
        self.office, self.queue, self.calls, self.trouble = office, [], [], {}
        self.poster = Poster(office.context, SlackChat(TOKEN, CHANNEL, office.slack.url, 0), "news")
        self.send = self.queue.append

    def hears(self, *bodies):
        for body in bodies:
            if act := slack_requests.read(body.encode()).act:
                hear(self.office.context, self, act)
        return self

    def works(self):
        """Each act is delivered twice."""
        for act in self.queue * 2:
            carry_out(self.poster, self, act)
        self.queue.clear()

    def read(self, url):
        self._called("read", url)
        text = document(url.removeprefix("https://").split(".")[0].title())
        lacking = {"document": None, "unclassified": "Its page gave no text: HTTP 403."} if "paywall" in url else {}
        return self.office.context.articles.find(url) or self.office.week.add(text, **lacking)

    def classify(self):
        self._called("classify")
        classify(self.office.context, self.office.week.panel, self.office.week.models, self.office.clock)

    def revise(self, run_id, instruction, request):
        self._called("revise", instruction)
        return self.office.context.runs.state(run_id).model_copy(update={"revision": 2})

    def decide(self, run_id, decision, at):
        return decide(self.office.context, run_id, decision, at)

    def deliver(self, run_id):
        self._called("deliver")
        return "The draft is in Buttondown."

    def _called(self, name, *arguments):
        self.calls.append((name, *arguments))
        if trouble := self.trouble.pop(name, None):
            trouble()


def raising(error):
    def trouble():
        raise error

    return trouble


@pytest.fixture
def runner(office):
    return Runner(office)


@pytest.fixture
def draft(office):
    office.week.add(document("Oak"))
    office.call("announce", {"run": office.week.play().run.id})
    return office.slack.messages[0]


def mark(office, name):
    found = office.context.marks.on(office.week.id(name))
    return found.vote, found.note


def replies(office, ts):
    return [message.words for message in office.slack.replies(ts)]


def test_a_link_is_answered_before_it_is_read_then_marked_up_with_its_comment(office, runner):
    paste, seen = office.curator.says(f"Underrated, unlike <http://monday.com|monday.com> {OAK}"), []
    runner.trouble["read"] = lambda: seen.extend(replies(office, latest(paste)["ts"]))
    runner.hears(paste, paste).works()
    assert seen == ["Got it. Reading 1 link."]
    assert runner.calls == [("read", document("Oak").url), ("classify",)]
    assert mark(office, "Oak") == ("up", "Underrated, unlike monday.com")
    assert len(office.slack.messages) == 2
    office.wait(seconds=1)
    runner.hears(office.curator.reacts(office.slack.saying("Marked up for the next issue.").ts, "-1"))
    assert mark(office, "Oak")[0] == "down"
    office.morning()
    assert len(office.slack.messages) == 3  # the summary, and no second card


@pytest.mark.parametrize("label", ["oak.example/tr…", "https://oak.example/…", "oak.example/…/trial"])
def test_a_label_that_slack_shortened_is_no_note(office, runner, label):
    link = f"<{document('Oak').url}|{label}>"
    runner.hears(paste := office.curator.says(link)).works()
    assert mark(office, "Oak") == ("up", "")
    runner.hears(office.curator.says(f"See {link}, <https://elm.example|this too…>", latest(paste)["ts"])).works()
    assert mark(office, "Oak") == ("up", f"See {document('Oak').url}, this too…")


def test_old_posts_and_expired_links_are_forgotten_and_marks_are_not(office, runner, draft):
    def remembered():
        return {(item.partition, item.key) for item in office.stored() if item.partition.startswith("slack")}

    runner.hears(office.curator.says(f"Underrated {ELM}"), office.curator.reacts("1600000000.000001")).works()
    office.morning()
    first = remembered()
    office.wait(days=15)
    office.morning()
    assert [key.split("#")[0] for _, key in first - remembered()] == ["pages"]
    office.wait(days=76)
    office.morning()
    assert not first & remembered() and mark(office, "Elm") == ("up", "Underrated")


def test_a_note_that_arrives_before_its_link_counts(office, runner):
    paste = office.curator.says(OAK)
    runner.hears(office.curator.says("Lead with it", latest(paste)["ts"]), paste).works()
    assert mark(office, "Oak") == ("up", "Lead with it")


def test_editing_and_deleting_a_paste_moves_and_clears_its_mark(office, runner):
    paste = office.curator.says(OAK)
    runner.hears(paste).works()
    runner.hears(edited := office.curator.edits(paste, ELM)).works()
    assert (mark(office, "Oak"), mark(office, "Elm")) == ((None, ""), ("up", ""))
    deletion = json.loads(office.curator.edits(edited, "This message was deleted."))
    deletion["event"]["message"] |= {"subtype": "tombstone", "user": "USLACKBOT"}
    runner.hears(json.dumps(deletion), paste, edited).works()
    assert office.context.marks.all() == {}


def test_a_link_preview_does_not_undo_a_thumbs_down(office, runner):
    paste = office.curator.says(OAK)
    runner.hears(paste, office.curator.reacts(latest(paste)["ts"], "-1"), office.curator.edits(paste, OAK)).works()
    assert mark(office, "Oak") == ("down", "")


def test_a_link_deleted_before_the_worker_starts_is_never_read(office, runner):
    paste = office.curator.says(OAK)
    runner.hears(paste, office.curator.deletes(paste)).works()
    assert (runner.calls, office.slack.messages) == ([], [])


def test_a_bad_link_a_paywall_and_a_stopped_model_are_each_told_and_cost_no_other_link(office, runner):
    runner.trouble = {"read": raising(MastheadError("Not a page.")), "classify": raising(Stopped("No budget."))}
    runner.hears(paste := office.curator.says(f"{ELM}, <https://paywall.example/trial>, {OAK}")).works()
    _, bad, unread, unclassified = replies(office, latest(paste)["ts"])
    assert ("Not a page." in bad, "HTTP 403" in unread, "No budget." in unclassified) == (True, True, True)
    assert mark(office, "Oak") == ("up", "")
    office.call("announce", {"run": office.week.play().run.id})
    assert "The Paywall trial>: Its page gave no text." in office.slack.saying("left out").words


def test_too_many_links_are_refused_unread(office, runner):
    runner.hears(office.curator.says(" ".join(f"<https://a{n}.example/b>" for n in range(11)))).works()
    assert "the limit is 10" in office.slack.messages[0].words
    assert runner.calls == []


def test_a_link_counts_even_while_slack_refuses_posts(office, runner):
    office.slack.joined = False
    with pytest.raises(MastheadError, match="/invite"):
        runner.hears(office.curator.says(OAK)).works()
    assert mark(office, "Oak") == ("up", "")


def test_a_note_over_the_limit_is_refused_aloud_and_counts_once_shortened(office, runner):
    office.week.add(document("Oak"))
    office.morning()
    card = office.slack.saying("The Oak trial").ts
    runner.hears(said := office.curator.says("x" * (NOTE_LIMIT + 1), card)).works()
    assert mark(office, "Oak") == (None, "")
    assert replies(office, card) == ["That has 2,001 characters, and the limit is 2,000. Edit it, and it will count."]
    runner.hears(office.curator.edits(said, "hype")).works()
    assert mark(office, "Oak") == (None, "hype")


def test_an_instruction_makes_one_revision_however_it_is_repeated(office, runner, draft):
    said = office.curator.says("Shorter", draft.ts)
    runner.trouble["revise"] = lambda: carry_out(runner.poster, runner, runner.queue[0])  # a twin, at the same time
    runner.hears(said, said, office.curator.reacts(draft.ts)).works()
    runner.hears(office.curator.edits(said, "Shorter!")).works()
    assert runner.calls == [("revise", "Shorter")]
    assert [words[:18] for words in replies(office, draft.ts)] == ["Making revision 2."]


def test_an_outage_is_told_and_the_retry_does_the_work(office, runner, draft):
    runner.trouble["revise"] = raising(Outage("Step Functions is down."))
    with pytest.raises(Outage):
        runner.hears(office.curator.says("Shorter", draft.ts)).works()
    runner.works()
    delayed, started = replies(office, draft.ts)
    assert ("Step Functions is down." in delayed, "Making revision 2." in started) == (True, True)


def test_work_whose_function_was_killed_is_taken_up_by_the_retry(office, runner, draft):
    runner.poster = replace(runner.poster, context=replace(office.context, seconds_left=lambda: 30))
    runner.trouble["revise"] = raising(SystemExit())
    with pytest.raises(SystemExit):
        runner.hears(office.curator.says("Shorter", draft.ts)).works()
    office.wait(seconds=60)
    runner.works()
    assert len(replies(office, draft.ts)) == 1


def test_approval_delivers_once_and_shows_on_the_draft(office, runner, draft):
    runner.hears(office.curator.clicks(draft, "approve")).works()
    assert runner.calls == [("deliver",)]
    assert replies(office, draft.ts) == ["Approved. The draft is in Buttondown."]
    assert "*Approved.*" in draft.words
    runner.hears(office.curator.says(OAK)).works()
    assert "no story runs twice" in office.slack.messages[-1].words


def test_an_approval_that_arrives_after_a_later_rejection_delivers_nothing(office, runner, draft):
    approval, rejection = (office.curator.clicks(draft, action) for action in ("approve", "reject"))
    runner.hears(rejection, approval).works()
    assert (runner.calls, replies(office, draft.ts)) == ([], ["Rejected."])
    assert "*Rejected.*" in draft.words


def test_a_failed_delivery_leaves_the_approval_and_another_press_tries_again(office, runner, draft):
    runner.trouble["deliver"] = raising(MastheadError("Buttondown rejected the key."))
    runner.hears(office.curator.clicks(draft, "approve"), office.curator.clicks(draft, "approve")).works()
    failed, delivered = replies(office, draft.ts)
    assert failed == "Approved. Buttondown rejected the key."
    assert delivered == "Approved. The draft is in Buttondown."
