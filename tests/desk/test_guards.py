"""Who gets in, and what stays text."""

import datetime as dt
import re

import pytest

from masthead.steps.desk import sign_in
from tests.support.desk import ADDRESS, Curator, desk_over
from tests.support.ingest.sites import Site
from tests.support.week import document

HOSTILE = '<img src=x onerror="alert(1)">'


@pytest.fixture
def stranger(curator):
    return Curator(curator.desk)


def routes(curator, method):
    """An address for each of the app's routes."""
    rules = [rule for rule in curator.client.application.url_map.iter_rules() if rule.endpoint != "static"]
    paths = (re.sub(r"<any\((\w+).*?>", r"\1", rule.rule) for rule in rules if method in rule.methods)
    return [re.sub(r"<.*?>", "x", path) for path in paths]


def test_nothing_answers_without_a_sign_in(stranger):
    stranger.csrf = ""
    assert {stranger.get(path).status_code for path in routes(stranger, "GET")} == {401}
    assert {stranger.post(path).status_code for path in routes(stranger, "POST")} == {401}


def test_every_change_needs_this_sign_ins_token_and_this_origin(curator):
    another = Curator(curator.desk).sign_in()
    for path in routes(curator, "POST"):
        assert curator.post(path, {"csrf": ""}).status_code == 403, path
        assert curator.post(path, {"csrf": another.csrf}).status_code == 403, path
        for origin in ("https://other.example", "http://127.0.0.1:8643", "null"):
            assert curator.post(path, Origin=origin).status_code == 403, path


def test_another_name_for_this_machine_is_refused_even_with_a_good_link(week, stranger):
    link = sign_in.link(week.context, ADDRESS)
    assert stranger.client.get(link.replace("127.0.0.1", "rebound.example")).status_code == 421


def test_a_link_that_is_forged_expired_or_for_another_desk_signs_nobody_in(week, stranger):
    expired = sign_in.link(week.context, ADDRESS)
    week.present += sign_in.LINK_LIFE
    elsewhere = sign_in.link(week.context, "http://127.0.0.1:1").replace(":1/", ":8642/")
    for link in (expired, elsewhere, f"{ADDRESS}/?token={'0' * 48}", f"{ADDRESS}/?token="):
        response = stranger.client.get(link)
        assert (response.status_code, response.headers.get("Set-Cookie")) == (401, None)


def test_a_sign_in_outlasts_a_restart_and_then_expires(week, curator, tmp_path):
    restarted = Curator(desk_over(week, tmp_path))
    restarted.client.set_cookie(
        "desk-8642", curator.client.get_cookie("desk-8642", "127.0.0.1").value, domain="127.0.0.1"
    )
    assert restarted.get("/").status_code == 200
    week.present += sign_in.SESSION_LIFE + dt.timedelta(minutes=1)
    assert restarted.get("/").status_code == 401


def test_signing_out_ends_every_session_and_link(week, curator, stranger):
    phone, link = Curator(curator.desk).sign_in(), sign_in.link(week.context, ADDRESS)
    curator.does("/sign-out")
    assert [curator.get("/").status_code, phone.get("/").status_code, stranger.client.get(link).status_code] == [
        401
    ] * 3


def test_the_store_holds_nothing_that_signs_in(week, curator):
    token = sign_in.link(week.context, ADDRESS).rpartition("=")[2]
    session, stored = curator.client.get_cookie("desk-8642", "127.0.0.1").value, str(list(week.context.table.scan()))
    assert token not in stored and session not in stored


def test_an_articles_words_stay_text_on_every_page(week, curator):
    text = document("Yew").model_dump() | {"title": f"Yew trial {HOSTILE}", "publisher": HOSTILE}
    text["blocks"][0]["sentences"] += (f"It ends with {HOSTILE} for churn.",)
    article = week.add(type(document("Yew")).model_validate(text), author=HOSTILE)
    curator.does(f"/articles/{article.id}/note", {"note": HOSTILE})
    curator.does(f"/articles/{article.id}/up")
    before = [curator.get(path) for path in ("/?show=marked", "/week", "/archive?q=churn", f"/articles/{article.id}")]
    issue = f"/issues/{week.play().run.id}"
    for page in (*before, *(curator.get(issue + part) for part in ("", "/pieces", "/issue.html"))):
        assert "onerror" in page.text and "<img" not in page.text, page.request.path
        assert page.headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe-inline" not in page.headers["Content-Security-Policy"].replace("style-src 'unsafe-inline'", "")


def test_an_added_link_cannot_reach_a_private_address(curator):
    with Site() as site:
        refusal = curator.post("/add/link", {"url": f"{site.url}/admin"})
        assert (refusal.status_code, site.requests) == (400, [])
        assert "private" in refusal.json["error"]


def test_the_bookmarklets_page_adds_nothing_by_itself(week, curator):
    before = list(week.context.table.scan())
    assert 'value="https://oak.example/new"' in curator.reads("/add?url=https://oak.example/new")
    assert list(week.context.table.scan()) == before
