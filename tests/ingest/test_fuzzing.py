"""Whatever bytes a source sends, it is read or refused with a cause. FUZZ_EXAMPLES makes the search longer."""

import os
from contextlib import suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st

from masthead.adapters.sources.feeds.formats import decoded, read_feed
from masthead.adapters.sources.feeds.lists import read_list
from masthead.adapters.sources.mail.newsletter import newsletter
from masthead.domain.articles.addresses import is_web
from masthead.domain.errors import MastheadError
from masthead.domain.ingest.entries import candidates
from masthead.domain.ingest.feeds import Feed
from masthead.ports.sources import Unreadable
from tests.ingest.test_feed_formats import SAME_FEED
from tests.ingest.test_newsletters import FORWARDS
from tests.support.ingest.mails import mail
from tests.support.ingest.sites import PRESENT

ADDRESS = "https://ledger.example/feed"
LISTS = [
    b'<opml><body><outline text="Sales"><outline title="A &amp; B" xmlUrl="https://a.example/rss"/></outline></opml>',
    b"# Mine\nhttps://a.example/rss\nb.example/feed  # weekly\nfeed://c.example/\n",
]
MAILS = [mail(**{"subject": "Fwd: New prices"} | form).as_bytes() for form in FORWARDS.values()]
MARKUP = """< > & " ' { } [ ] / : // @ % \\ , null 0 -1 1e999 9999 0001 &#0; &#xD800; &#99999999999; \\ud800 \\u0000
<![CDATA[ ]]> <!-- <item> </item> <entry> <link> <title> <author> <source> <content> <outline> <blockquote> <a> <tr>
http://[ ://[::1 :99999 +9999 xml:base="http://[" =?utf-8?b? =00 From:"""
PIECES = st.sampled_from([b"", b"\n", b"\0", *MARKUP.encode().split()]) | st.binary(max_size=3)

fuzzing = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "60")))


@st.composite
def damaged(draw, samples):
    data, random = draw(st.sampled_from(samples)), draw(st.randoms(use_true_random=True))
    for piece in draw(st.lists(PIECES, min_size=1, max_size=8)):
        at = random.randrange(len(data) + 1)
        data = data[:at] + piece + data[at + random.choice([0, 0, 1, 4, 30]) :]
    return data


@fuzzing
@example(b'<?xml version="1.0" encoding="ut\x80-8"?><rss><item><title>A</title></item></rss>')
@given(damaged(list(SAME_FEED.values())))
def test_a_damaged_feed_gives_storable_articles_or_a_cause(data):
    with suppress(Unreadable):
        for candidate in candidates(read_feed(data, ADDRESS), Feed(url=ADDRESS), PRESENT, {}):
            assert candidate.article.model_dump_json()
            assert candidate.article.title and (is_web(candidate.article.url) or not candidate.article.url)


@fuzzing
@example(b"https://a.[b/")
@given(damaged(LISTS))
def test_a_damaged_list_from_the_web_names_no_file(data):
    with suppress(MastheadError):
        for feed in read_list(decoded(data), ADDRESS) or ():
            assert feed.model_dump_json() and not feed.is_file


@fuzzing
@given(damaged(MAILS))
def test_a_damaged_mail_gives_an_article_or_a_cause(data):
    try:
        entry = newsletter(data)
    except ValueError as cause:
        assert str(cause).startswith("it")
    else:
        assert entry.title and entry.publisher and (is_web(entry.url) or entry.url.startswith("local:"))
