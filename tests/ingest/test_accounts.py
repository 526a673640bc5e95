"""What is particular to a mail folder, and to Readwise Reader."""

import datetime as dt

import pytest

from masthead.domain.errors import MastheadError
from masthead.steps.curation.marks import mark_article
from masthead.steps.ingest.subscriptions import add_feed, check_feeds
from tests.support.ingest.mails import CURATOR, TOKEN, WORDS, mail, newsletter_html
from tests.support.ingest.sites import PRESENT, YESTERDAY, prose
from tests.support.json_server import Response

LAST_YEAR = PRESENT - dt.timedelta(days=365)


def unlinked(subject, **more):
    return mail(subject, newsletter_html(prose(subject, 1), web_version=""), **more).as_bytes()


def test_a_folder_is_found_in_any_case_and_a_wrong_one_lists_the_choices(imap, day):
    assert add_feed(day.context, day.sources, "IMAP: newsletters") == "Added Mail (imap:Newsletters)."
    for typed in ("imap:News", "imap"):
        with pytest.raises(MastheadError, match="imap:INBOX, imap:Newsletters"):
            add_feed(day.context, day.sources, typed)


def test_an_untrusted_certificate_is_refused(imap, day, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(MastheadError, match=r"certificate .* is not trusted"):
        add_feed(day.context, day.sources, "imap:Newsletters")


def test_the_check_signs_in_and_names_what_is_not_set(imap, readwise, day, monkeypatch):
    day.subscribe("imap:Newsletters", "readwise")
    monkeypatch.delenv("READWISE_TOKEN")
    faults = {feed.url: fault for feed, fault in check_feeds(day.context, day.sources)}
    assert faults == {"imap:Newsletters": "", "readwise": "it is not set up. Set READWISE_TOKEN"}


def test_a_mail_is_fetched_once_and_a_recreated_folder_brings_no_duplicates(imap, day):
    imap.deliver(unlinked("Old", date=LAST_YEAR), received=LAST_YEAR)
    imap.deliver(unlinked("One"))
    imap.deliver(unlinked("Two"))
    day.subscribe("imap:Newsletters")
    assert (day.ingest().new, day.ingest(days=1).new, imap.fetched) == (2, 0, [2, 3])
    imap.deliver(unlinked("Three"))
    imap.recreate_folder()
    assert (day.ingest(days=1).new, sorted(day.articles)) == (1, ["One", "Three", "Two"])


def test_no_link_in_a_mail_is_followed_and_nothing_of_the_subscriber_is_stored(imap, day, site, table):
    body = f'<p>{WORDS} Sent for {CURATOR}. <a href="{site.url}/more?t={TOKEN}">Read more</a></p>'
    imap.deliver(mail(html=newsletter_html(body, f"{site.url}/p/new-prices?token={TOKEN}")).as_bytes())
    imap.deliver(mail("Only a picture", newsletter_html("<img>", f"{site.url}/p/a-picture")).as_bytes())
    day.subscribe("imap:Newsletters", site.serve("/feed", "<rss></rss>"))
    day.ingest()
    stored = "".join(item.body for item in table.scan())
    assert (day.articles["New prices"].url, set(site.hits)) == (f"{site.url}/p/new-prices", {"/feed"})
    assert "$320" in stored
    assert TOKEN not in stored and CURATOR not in stored


def test_a_damaged_or_huge_mail_is_in_no_others_way(imap, day):
    huge = mail("With a film", date=None)
    huge.add_attachment(bytes(2 * 2**20), maintype="video", subtype="mp4")
    imap.deliver(b"\x00 not a mail")
    imap.deliver(huge.as_bytes())
    day.ingest(feeds="imap:Newsletters")
    assert (day.classify(), day.articles["With a film"].published) == (["With a film"], YESTERDAY)
    assert any("could not be read" in title for title in day.articles)


def test_what_was_saved_arrives_marked_up_with_its_note_whatever_its_age(readwise, day):
    saved = readwise.save("Saved", notes="Pair with pricing.", published_date=int(LAST_YEAR.timestamp() * 1000))
    readwise.save("A highlight", parent_id=saved["id"])
    readwise.save("From a feed", location="feed")
    readwise.save("Archived today", LAST_YEAR, location="archive", updated_at=PRESENT.isoformat())
    day.ingest(feeds="readwise")
    (article,) = day.articles.values()
    mark = day.context.marks.on(article.id)
    assert (article.url, article.published, article.backlog) == (saved["source_url"], LAST_YEAR, False)
    assert (mark.vote, mark.note) == ("up", "Pair with pricing.")


def test_a_later_note_arrives_and_does_not_overrule_the_curators_vote(readwise, day):
    saved = readwise.save("Saved")
    day.ingest(feeds="readwise")
    article = mark_article(day.context, saved["source_url"], "down")
    saved["notes"] = "On second thoughts."
    day.ingest(feeds="readwise", days=1)
    mark = day.context.marks.on(article.id)
    assert (mark.vote, mark.note) == ("down", "On second thoughts.")


def test_a_mail_saved_in_readwise_is_cleaned_like_any_other(readwise, day):
    readwise.save("Mailed", category="email", source_url="mailto:x/1", author="Harbour", html_content=newsletter_html())
    day.ingest(feeds="readwise")
    assert (day.text("Mailed").text, day.text("Mailed").publisher) == (WORDS, "Harbour")


def test_readwises_rate_limit_is_waited_out(readwise, day):
    readwise.save("Saved")
    readwise.replies = [Response(429, {}, {"Retry-After": 1})] * 2
    assert day.ingest(feeds="readwise").new == 1


def test_a_token_does_not_follow_a_redirect(readwise, day, site):
    readwise.replies = [Response(302, {}, {"Location": site.serve("/elsewhere", "{}")})]
    with pytest.raises(MastheadError, match="not a list of documents"):
        add_feed(day.context, day.sources, "readwise")
    assert [headers["Authorization"] for _, headers in site.requests] == [None]
