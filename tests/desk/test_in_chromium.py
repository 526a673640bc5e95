"""Each page's main job in a real browser, on a desktop in the light and on a phone in the dark."""

import os
import threading
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from masthead.domain.ingest.feeds import Feed
from masthead.local import desk as laptop
from masthead.steps.curation.issues import newest_issue
from masthead.steps.curation.working_text import working_text
from masthead.steps.desk import sign_in
from masthead.steps.ingest.subscriptions import subscribe, subscribed
from tests.support.browser import CHROMIUM, chromium
from tests.support.desk import desk_over
from tests.support.ingest.sites import rss

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not on PATH.")

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark", "has_touch": True, "is_mobile": True}
both_widths = pytest.mark.parametrize("page", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True)
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@contextmanager
def serving(week, home):
    with laptop.listen(0) as listener:
        desk = desk_over(week, home, laptop.address_of(listener))
        desk.host.patient = True
        server = laptop.server(desk, listener)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield desk
        server.shutdown()


@pytest.fixture
def page(request, browser, week, tmp_path):
    """Signed in. A script's error, a breach of the content policy or a request to another site fails the test."""
    trouble = []
    with serving(week, tmp_path) as desk:
        device = getattr(request, "param", DESKTOP)
        context = browser.new_context(
            base_url=desk.address, permissions=["clipboard-read", "clipboard-write"], **device
        )
        context.route(lambda url: not url.startswith(desk.address), lambda route: trouble.append(route.request.url))
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", trouble.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and trouble.append(message.text))
        page.goto(sign_in.link(week.context, desk.address))
        yield page
        context.close()
    assert trouble == []


def assert_usable(page):
    found = Axe().run(page, options={"resultTypes": ["violations"], "iframes": False}).response["violations"]
    serious = [
        (fault["id"], fault["nodes"][0]["html"]) for fault in found if fault["impact"] in ("serious", "critical")
    ]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


@both_widths
def test_articles_are_read_marked_noted_paired_and_found_again(page, week):
    fir, elm = (page.get_by_role("article").filter(has=page.get_by_role("heading", name=n)) for n in ("Fir", "Elm"))
    press(fir, "Read")
    expect(fir).to_contain_text("Renewal calls began earlier")
    press(fir, "Pair")
    press(elm, "Pair")
    expect(fir).to_contain_text("Runs with The Elm trial")
    expect(page.get_by_role("navigation", name="Articles")).to_contain_text("Unmarked 4 Marked 2")
    press(elm, "Note")
    elm.get_by_role("textbox").fill("Is 40 enough?")
    press(elm, "Save note")
    expect(elm.locator(".note")).to_contain_text("Is 40 enough?")
    press(fir, "Down")
    expect(fir).not_to_contain_text("Runs with")
    assert_usable(page)
    press(page, "Undo")
    expect(fir).to_contain_text("Runs with")

    week.play()
    follow(page, "Archive")
    page.get_by_role("searchbox").fill("accounts elm")
    press(page, "Search")
    expect(page.get_by_role("article")).to_have_count(1)
    page.get_by_role("heading", name="The Elm trial").get_by_role("link").click()
    expect(page.get_by_role("main")).to_contain_text("In the issue of")
    assert_usable(page)


def test_the_morning_is_done_by_keyboard_alone(page, week):
    first, second = (page.get_by_role("article").nth(n).get_attribute("data-article") for n in (0, 1))
    page.keyboard.type("jujn")
    page.keyboard.type("Dull")
    page.keyboard.press("Enter")
    expect(page.locator(".note")).to_contain_text("Dull")
    page.keyboard.type("dz")
    expect(page.get_by_role("status")).to_have_text("Undone: Marked down")
    marks = week.context.marks
    assert (marks.on(first).vote, marks.on(second).vote, marks.on(second).note) == ("up", None, "Dull")


@both_widths
def test_a_feed_is_added_and_the_week_is_run_and_followed(page, week, tmp_path):
    (tmp_path / "feed.xml").write_text(rss(title="The Larch Letter"))
    subscribe(week.context, [Feed(url=str(tmp_path / "gone.xml"), title="Gone").failed("No such file", week.present)])
    follow(page, "Feeds")
    page.get_by_role("textbox").fill(str(tmp_path / "feed.xml"))
    press(page, "Add")
    expect(page.get_by_role("row", name="The Larch Letter")).to_be_visible()
    expect(page.get_by_role("row", name="Gone")).to_contain_text("Failing")
    assert_usable(page)
    press(page, "Remove Gone")
    expect(page.get_by_role("row", name="Gone")).to_have_count(0)
    assert [feed.title for feed in subscribed(week.context)] == ["The Larch Letter"]

    follow(page, "Week")
    expect(page.get_by_role("main")).to_contain_text("Estimate: $")
    assert_usable(page)
    press(page, "Start the run")
    expect(page.get_by_role("link", name="Open the issue")).to_be_visible()


@both_widths
def test_an_issue_is_edited_rearranged_compared_copied_and_approved(page, week):
    lead = week.play().plan.pieces[0].articles
    follow(page, "Issue")
    text = page.get_by_role("textbox")
    text.evaluate("box => { box.focus(); box.selectionStart = box.selectionEnd = box.value.indexOf('12%') }")
    page.keyboard.type("fully ")
    expect(page.locator("#saved")).to_have_text("Saved")
    expect(page.locator("#receipt blockquote").first).to_contain_text("cut churn by 12%")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("fully 12%")
    assert_usable(page)
    press(page, "Copy for Substack or beehiiv")
    expect(page.get_by_role("status")).to_contain_text("Copied")
    copied = page.evaluate("async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text()")
    assert "fully 12%" in copied and "<h2>" in copied and "Subject:" not in copied

    follow(page, "Pieces")
    page.get_by_role("button", name="Move down").first.click()
    page.get_by_role("combobox").last.select_option("Drop")
    assert_usable(page)
    press(page, "Make the revision")
    expect(page.locator("#standing")).to_contain_text("Revision 2")
    follow(page, "Revisions")
    expect(page.locator("ins", has_text="fully")).to_be_visible()
    press(page, "Approve")
    expect(page.locator("#standing")).to_contain_text("Approved")
    assert week.context.runs.open(newest_issue(week.context).id).plan.need().pieces[1].articles == lead


def test_what_is_typed_while_the_desk_is_away_is_saved_once_when_it_is_back(page, week):
    run = week.play().run.id
    follow(page, "Issue")
    page.route("**/text", lambda route: (route.fetch(), route.abort()))  # each save arrives, and its reply is lost
    page.get_by_role("textbox").press("Control+End")
    for words in ("\nUntil next week", ", then."):
        page.keyboard.insert_text(words)
        expect(page.locator("#saved")).to_contain_text("Not saved")
    page.goto("/archive")
    page.unroute("**/text")
    follow(page, "Issue")
    expect(page.locator("#saved")).to_have_text("Saved")
    text = working_text(week.context, run).text
    assert text.endswith("Until next week, then.\n") and text.count("Until next week") == 1


@both_widths
def test_each_alarm_is_charted_over_the_weeks(page, week):
    week.play()
    week.weeks(3)
    page.goto("/health")
    chart = page.locator("section", has_text="Idle reviewer").get_by_role("img")
    expect(chart.locator("circle")).to_have_count(2)
    assert_usable(page)
