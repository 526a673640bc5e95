"""What is kept of a newsletter, and whose it is."""

import base64
import datetime as dt
import json
from html import escape

import pytest

from masthead.adapters.sources.mail.newsletter import newsletter
from tests.support.ingest.mails import CURATOR, SENDER, TOKEN, WORDS, mail, newsletter_html

POST = "https://harbour.example/p/new-prices"
FRIEND = "Bo Friend <bo@friend.example>"
SENT = dt.datetime(2031, 3, 10, 15, 5, tzinfo=dt.UTC)


def read(*arguments, **more):
    return newsletter(mail(*arguments, **more).as_bytes())


def substack(url):
    target = base64.urlsafe_b64encode(json.dumps({"e": url}).encode()).decode().rstrip("=")
    return f"https://substack.com/redirect/2/{target}.signature"


def test_only_the_authors_words_are_kept():
    entry = read()
    assert (entry.title, entry.publisher, entry.url, entry.body) == ("New prices", "Harbour Notes", POST, WORDS)


def test_a_plain_mail_loses_its_footer_and_the_tokens_in_its_links():
    entry = read(
        text=f"View this post on the web at {POST}?r={TOKEN}\n\n{WORDS}\n\nSee https://a.example/c/{TOKEN}?e={CURATOR}"
        f" or go.example/{TOKEN}.\n\nUnsubscribe https://harbour.example/u/{TOKEN}\n"
    )
    assert (entry.url, entry.body) == (POST, f"{WORDS} See a.example or go.example.")


def test_an_article_about_unsubscribing_keeps_its_end():
    end = "Unsubscribe rates doubled. People unsubscribe when they are bored."
    assert read(html=newsletter_html(f"<p>{WORDS}</p><p>{end}</p>")).body == f"{WORDS} {end}"


@pytest.mark.parametrize(
    ("offered", "printed"),
    [
        (substack(f"{POST}?token={TOKEN}&r=abc"), POST),
        (f"https://eur01.safelinks.protection.outlook.com/?url={POST}&data={CURATOR}", POST),
        (f"https://mailchi.mp/0a1b2c3d4e5f/prices?e={TOKEN}", "https://mailchi.mp/0a1b2c3d4e5f/prices"),
        (f"https://us1.campaign-archive.com/?e={TOKEN}&u=a1&id=b2", "https://us1.campaign-archive.com/?u=a1&id=b2"),
        (f"https://harbour.us1.list-manage.com/track/click?u=a&id=b&e={TOKEN}", None),
        ("https://substack.com/redirect/0b9c1d2e-aaaa-4bbb-8ccc-0123456789ab", None),
        (f"https://link.mail.beehiiv.com/ss/c/{TOKEN}", None),
        (f"https://harbour.example/emails/{TOKEN}", None),
        (f"https://harbour.example/emails/{CURATOR}/prices", None),
        (f"https://harbour.example/emails/view?id=7&s={TOKEN}", None),
        ("javascript:alert(1)", None),
    ],
)
def test_a_web_version_is_the_link_only_if_it_cannot_name_the_subscriber(offered, printed):
    url = read(html=newsletter_html(web_version=escape(offered))).url
    assert url == printed or (printed is None and url.startswith("local:mail/"))


@pytest.mark.parametrize("header", [{"List-Post": f"<{POST}>"}, {"x-newsletter": POST}])
def test_a_header_may_name_the_web_version(header):
    entry = read(html=newsletter_html(web_version=""), sender="Ann Lee from Harbour <a@h.example>", headers=header)
    assert (entry.url, entry.author, entry.publisher) == (POST, "Ann Lee", "Harbour")


def headers(*labels, date="Mon, Mar 10, 2031 at 3:05 PM", sender=SENDER, subject="New prices"):
    return list(zip(labels, (sender, date, subject, CURATOR), strict=True))


def as_html(lines):
    return "".join(f"<b>{label}:</b> {escape(value)}<br>" for label, value in lines)


ENGLISH = ("From", "Date", "Subject", "To")
GMAIL = f"<p>Look!</p><div>---------- Forwarded message ---------<br>{as_html(headers(*ENGLISH))}</div>"
PLAIN = "".join(f"> {label}: {value}\n" for label, value in headers(*ENGLISH))
FORWARDS = {
    "Gmail": {"html": GMAIL + newsletter_html()},
    "Apple Mail": {
        "html": "<p>Look!</p><blockquote type=cite><div>Begin forwarded message:</div>"
        + as_html(headers(*ENGLISH, date="10 March 2031 at 16:05:00 CET"))
        + f"{newsletter_html()}</blockquote>"
    },
    "Outlook, in German": {
        "subject": "WG: New prices",
        "html": "<hr>"
        + as_html(headers("Von", "Gesendet", "Betreff", "An", date="Montag, 10. März 2031 15:05"))
        + newsletter_html(),
    },
    "Thunderbird": {
        "html": "-------- Forwarded Message --------<table>"
        + "".join(f"<tr><th>{label}:</th><td>{escape(value)}</td></tr>" for label, value in sorted(headers(*ENGLISH)))
        + f"</table>{newsletter_html()}"
    },
    "twice": {"html": as_html(headers(*ENGLISH, sender=FRIEND, subject="Fwd: New prices")) + GMAIL + newsletter_html()},
    "plain": {"text": f"Look!\n\nBegin forwarded message:\n\n{PLAIN}>\n> {WORDS}\n"},
    "attached": {"text": "Look!", "attached": mail(date=SENT)},
}


@pytest.mark.parametrize("form", FORWARDS)
def test_a_forward_is_its_first_senders(form):
    entry = read(**{"subject": "Fwd: New prices", "sender": FRIEND} | FORWARDS[form])
    assert (entry.title, entry.publisher, entry.published, entry.body) == ("New prices", "Harbour Notes", SENT, WORDS)
    assert {block.kind for block in entry.whole_text} == {"prose"}


def test_a_newsletter_that_shows_a_cold_mail_is_no_forward():
    entry = read(html=newsletter_html(f"<p>{WORDS}</p>{as_html(headers(*ENGLISH, sender=FRIEND))}<p>Hello.</p>"))
    assert entry.publisher == "Harbour Notes"
    assert entry.body.startswith(WORDS)
