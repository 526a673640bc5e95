import os

import pytest

from masthead import render
from tests.support.browser import CHROMIUM, chromium
from tests.support.records import HOSTILE, question, week

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not on PATH.")

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page from a file, as a curator does. Any request, alert or error fails the test."""
    trouble = []
    page = browser.new_page()
    page.set_default_timeout(20_000)
    page.route("http*://**", lambda route: (trouble.append(route.request.url), route.abort()))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: trouble.append(message.text))

    def open_page(html, viewport=DESKTOP):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        page.set_viewport_size(viewport)
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield open_page
    page.close()
    assert trouble == []


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_selecting_a_sentence_shows_its_receipt(visit, viewport):
    page = visit(render.record_html(week()), viewport)
    page.get_by_role("button", name="Finance turned down 31%").click()
    passage = page.locator("#receipt mark")
    assert passage.inner_text() == "Finance teams rejected 31% of usage contracts."
    assert 0 < passage.bounding_box()["y"] < viewport["height"]
    assert page.locator("#receipt a").get_attribute("href") == "https://news.example/hate"


def test_a_cell_opens_its_verdict(visit):
    page = visit(render.record_html(week()))
    page.get_by_role("row", name="Seat pricing").get_by_role("button", name="Closer: Objection").click()
    verdict = page.get_by_role("dialog").inner_text()
    assert "As the closer I weighed “Seat pricing is running out of seats”" in verdict
    assert "Seat revenue fell 12% across 40 vendors." in verdict


def test_the_keyboard_reaches_receipts_and_verdicts(visit):
    page = visit(render.record_html(week()))
    page.get_by_role("button", name="Seat revenue fell 12% across 40 vendors.").first.focus()
    page.keyboard.press("ArrowRight")
    assert page.locator("#receipt mark").inner_text() == "Most of the fall came at renewal."

    page.get_by_role("searchbox").focus()
    for key in ("Tab", "Tab", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert "As the closer I weighed “Buyers hate" in page.get_by_role("dialog").inner_text()
    page.keyboard.press("Escape")
    assert page.locator(":focus").get_attribute("aria-label") == "Closer: Strong pick, confidence 80"


def test_the_verdicts_are_a_few_keys_from_the_top(visit):
    page = visit(render.record_html(week()))
    for key in ("Tab", "Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    assert page.locator(".heat button:focus").count() == 1
    assert page.locator(".issue [tabindex='0'], .issue a").count() == 1


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("WEBINAR", "Ten webinar tips"),
        ("tip webinars", "Ten webinar tips"),
        ("runs priced seat", "Seat pricing is running out of seats"),
        ("stories recipes", "The recipe story"),
    ],
)
def test_search_takes_words_in_any_order_and_form_and_looks_in_folded_groups(visit, words, title):
    page = visit(render.record_html(week()))
    page.get_by_role("searchbox").fill(words)
    assert page.locator(".group .title:visible").all_inner_texts() == [title]


@pytest.mark.parametrize(("selector", "panel"), [(".sentence", "#receipt"), (".heat button", "dialog")])
def test_on_a_phone_a_panel_leaves_what_was_selected_in_sight_and_back_closes_it(visit, selector, panel):
    page = visit(render.record_html(week()), PHONE)
    selected = page.locator(selector).nth(6)
    selected.evaluate("(element) => { element.scrollIntoView({block: 'end'}); element.click() }")
    box = selected.bounding_box()
    assert 0 < box["y"] < box["y"] + box["height"] < page.locator(panel).bounding_box()["y"]

    page.go_back()
    page.locator(panel).wait_for(state="hidden")
    assert page.url.endswith("page.html")


def test_hostile_text_stays_text_when_it_is_opened(visit):
    page = visit(render.record_html(week(HOSTILE)))
    page.get_by_role("button", name="Finance turned down").click()
    assert page.locator("#receipt mark").inner_text().endswith(HOSTILE)
    page.locator(".heat button").first.click()
    assert page.locator("dialog .said").inner_text().endswith(HOSTILE)


def test_a_questions_record_has_receipts_too(visit):
    page = visit(render.record_html(question()))
    page.get_by_role("button", name="Seat revenue is falling.").click()
    assert page.locator("#receipt mark").inner_text() == "Seat revenue fell 12% across 40 vendors."


@pytest.mark.parametrize("output", [render.issue_html, render.record_html])
def test_a_page_fits_a_phone_and_follows_its_colour_scheme(visit, output):
    page = visit(output(week(" " + "unbroken" * 12)), PHONE)
    page.evaluate("document.querySelectorAll('details').forEach((details) => details.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
