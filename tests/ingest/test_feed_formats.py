import datetime as dt
import json

import pytest

from masthead.adapters.sources.feeds.formats import decoded, read_feed
from masthead.adapters.sources.feeds.lists import as_opml, read_list
from masthead.domain.errors import MastheadError
from masthead.ports.sources import Unreadable
from tests.support.ingest.sites import item, rss

LINK = "https://ledger.example/one"
NOON = dt.datetime(2031, 3, 4, 12, tzinfo=dt.UTC)
RSS = rss(item(LINK, "Prix & café", date=NOON, summary="Text."))
BODY = RSS.partition("?>")[2]
ATOM = f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>{LINK}</id><updated>2031-03-04T13:00:00+01:00</updated>
<title type="html">&lt;b>Prix&lt;/b> &amp;amp; café</title><content>Text.</content></entry></feed>"""
RDF = f"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
xmlns:dc="http://purl.org/dc/elements/1.1/"><channel/><item><title>Prix &amp; café</title><link>{LINK}</link>
<dc:date>2031-03-04T12:00:00Z</dc:date><description>Text.</description></item></rdf:RDF>"""
PREFIXED = f"""<rss rss:version=2.0><rss:channel><rss:item><rss:title>Prix &amp; café</rss:title>
<rss:link>{LINK}</rss:link><rss:description>Text.</rss:description>
<rss:pubDate>Tue, 4 mar 2031 12:00:00 GMT</rss:pubDate></rss:item></rss:channel></rss>"""
JSON_ITEM = {"id": 1, "url": LINK, "title": "Prix & café", "content_text": "Text.", "date_published": str(NOON)}
SAME_FEED = {
    "rss": RSS.encode(),
    "atom": ATOM.encode(),
    "rdf": RDF.encode(),
    "prefixed": PREFIXED.encode(),
    "json": json.dumps({"items": [JSON_ITEM, None]}).encode("utf-8-sig"),
    "utf-16": RSS.replace("utf-8", "utf-16").encode("utf-16"),
    "wrongly declared": RSS.replace("utf-8", "utf-16").encode(),
    "undeclared": BODY.encode("cp1252"),
    "junk round it": f"\n<b>Warning</b>: headers sent\n{RSS}<script>x</script>".encode(),
    "bare ampersand": RSS.replace("&amp;", "&").encode(),
    "honest entity": f'<!DOCTYPE rss [<!ENTITY e "&#233;">]>{BODY.replace("é", "&e;")}'.encode(),
}


def only(text, address=""):
    (entry,) = read_feed(text.encode(), address).entries
    return entry


@pytest.mark.parametrize("form", SAME_FEED)
def test_every_form_of_a_feed_reads_the_same(form):
    (entry,) = read_feed(SAME_FEED[form]).entries
    assert (entry.title, entry.url, entry.published, entry.html) == ("Prix & café", LINK, NOON, "Text.")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Mar, 04 Mar 2031 09:00:00 -0300", NOON),
        ("Di, 04 Mär 2031 13:00:00 +0100", NOON),
        ("March 4, 2031 12:00", NOON),
        ("04.03.2031 12:00", NOON),
        ("Tue, 04 Mar 2031 13:00:00 CET", NOON),
        ("Tue, 04 Mar 2031 14:00:00 +02:00", NOON),
        ("Tue, 04 Mar 2031 13:00:00 GMT+0100", NOON),
        ("Tue Mar 04 2031 23:00:00 GMT+1100 (Australian Eastern Daylight Time)", NOON),
        ("Tue, 04 Mar 2031 03:00:00 PM +0300", NOON),
        ("Tue, 04 Mar 31 12:00 AM -1200", NOON),
        ("1930392000", NOON),
        ("04/03/2031", None),
        ("soon", None),
    ],
)
def test_a_date_is_read_as_people_write_it_and_never_guessed(written, read):
    assert only(rss(item(LINK, date=None, extra=f"<pubDate>{written}</pubDate>"))).published == read


def test_a_relative_link_is_resolved_against_xml_base_and_then_the_feed():
    based = '<feed xmlns="http://www.w3.org/2005/Atom" xml:base="{}"><entry><link href="one"/></entry></feed>'
    assert only(based.format("https://ledger.example/"), "https://cdn.example/feed").url == LINK
    assert only(based.format("/blog/"), "https://cdn.example/x/feed").url == "https://cdn.example/blog/one"
    assert only(rss(item("", guid="/one")), "https://cdn.example/feed").url == "https://cdn.example/one"
    assert only(rss(item("/one"))).url == LINK


@pytest.mark.parametrize("entry", [item("", guid="7f3a"), item("javascript:alert(1)"), item("file:///notes")])
def test_an_opaque_guid_or_another_scheme_is_no_link(entry):
    assert only(rss(entry), "https://ledger.example/feed").url == ""


def test_an_article_about_entities_is_no_bomb():
    about = '<description><![CDATA[<!ENTITY a "&b;"><!ENTITY b "&a;">]]></description>'
    assert only(rss(item(LINK, extra=about))).url == LINK


def test_a_feed_with_no_entries_is_still_a_feed():
    assert read_feed(rss().encode()).entries == ()


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("", "empty"),
        (__file__, "not an RSS"),
        ('{"error": "no"}', "not a JSON Feed"),
        ("<rss version='2.0'><channel><title>Cut", "cut short"),
        ("<opml><body/></opml>", "OPML"),
        (rss("<item/>" * 100_001), "100,000 entries"),
    ],
    ids=lambda value: value[-12:],
)
def test_what_is_no_feed_says_what_it_is(body, cause):
    with pytest.raises(Unreadable, match=cause):
        read_feed(body.encode())


def listed(text, source="/lists/mine.txt", encoding="utf-8"):
    return read_list(decoded(text.encode(encoding)), source)


UNTIDY_OPML = """<OPML><body><outline text="Sales & deals">
<outline text="The "Ledger" <b>" XMLURL='https://ledger.example/feed?a=1&copy=2&amp;b=3' />
<!-- <outline xmlUrl="https://dropped.example/"/> -->
<outline title="Near" xmlUrl="near.xml"></outline></outline>
<outline text="Loose" xmlUrl="feed://loose.example/rss"/></body></OPML>"""


def test_opml_that_is_not_well_formed_loses_no_feed():
    assert [(feed.url, feed.title, feed.folder) for feed in listed(UNTIDY_OPML)] == [
        ("https://ledger.example/feed?a=1&copy=2&b=3", 'The "Ledger" <b>', "Sales & deals"),
        ("/lists/near.xml", "Near", "Sales & deals"),
        ("http://loose.example/rss", "Loose", ""),
    ]


def test_an_export_reads_back_the_same():
    assert listed(as_opml(listed(UNTIDY_OPML))) == listed(UNTIDY_OPML)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_is_read_as_people_type_it(encoding):
    text = '# Mine\r\n\r\n  https://a.example/feed  # good\r\n"b.example/rss",\r\nnear.xml'
    assert [feed.url for feed in listed(text, encoding=encoding)] == [
        "https://a.example/feed",
        "https://b.example/rss",
        "/lists/near.xml",
    ]


def test_a_line_that_is_no_address_is_named():
    with pytest.raises(MastheadError, match=r"Line 2 .*'My favourites'"):
        listed("https://a.example/feed\nMy favourites")


def test_a_list_from_the_web_cannot_name_a_file():
    opml = '<opml><outline xmlUrl="/notes.xml"/><outline xmlUrl="file:///notes.xml"/></opml>'
    assert [feed.url for feed in listed(opml, "https://a.example/list")] == [
        "https://a.example/notes.xml",
        "invalid:file:///notes.xml",
    ]


@pytest.mark.parametrize(
    ("written", "author"),
    [
        ("<dc:creator>Ann Lee</dc:creator><dc:creator>Bo Chen</dc:creator>", "Ann Lee, Bo Chen"),
        ("<author>ann@ledger.example (Ann Lee)</author>", "Ann Lee"),
        ("<author>noreply@ledger.example</author>", ""),
    ],
)
def test_an_author_is_a_name_and_never_a_mail_address(written, author):
    assert only(rss(item(LINK, extra=written))).author == author


def test_json_lines_are_named_as_such():
    with pytest.raises(Unreadable, match="JSON Lines"):
        read_feed(b'{"id": 1}\n' * 200_000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<opml>" + "<outline text='a'>" * 100_000, "nested more than 100 deep"),
        ("<opml>" + "<outline/>" * 100_000, "over 10,000 outlines"),
        ("https://a.example/\n" * 100_000, "over 10,000 lines"),
    ],
    ids=["deep", "wide", "long"],
)
def test_an_endless_list_is_refused_with_its_cause(text, cause):
    with pytest.raises(MastheadError, match=cause):
        read_list(text, "/feeds.opml")


def test_an_emoji_written_as_two_surrogates_is_read_and_an_impossible_character_costs_no_entry():
    feed = rss(item(LINK, "TITLE")).replace("TITLE", "Up &#55357;&#xDE80; &#99999999999; &#x003C;")
    assert only(feed).title == "Up 🚀 \ufffd <"
