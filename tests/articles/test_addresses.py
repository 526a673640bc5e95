import pytest
from hypothesis import given
from hypothesis import strategies as st

from masthead.domain.articles.addresses import article_id, canonical, cleaned, is_web

POST = "https://ledger.example/posts/café?id=7&page=2"


@pytest.mark.parametrize(
    "spelling",
    [
        "http://ledger.example/posts/café?id=7&page=2",
        " HTTPS://WWW.Ledger.Example:443/posts/caf%c3%a9/?page=2&id=7#comments\n",
        "ledger.example/posts/café?id=7&page=2",
        f"{POST}&utm_source=rss&UTM_Medium=x&fbclid=1&_hsenc=p2&mc_cid=4",
        f"{POST}&ref=letters.example&source=rss----1",
        "https://www.google.com/url?rct=j&url=https://ledger.example/posts/caf%C3%A9%3Fid%3D7%26page%3D2&ct=ga",
    ],
)
def test_every_spelling_of_an_address_is_one_article(spelling):
    assert article_id(spelling) == article_id(POST)


@pytest.mark.parametrize(
    ("one", "other"), [("?id=7", "?id=8"), ("?ref=main", "?ref=dev"), ("/A", "/a"), (":81", ":82"), ("#!/a", "#!/b")]
)
def test_whatever_selects_content_tells_articles_apart(one, other):
    assert article_id(f"https://ledger.example{one}") != article_id(f"https://ledger.example{other}")


def test_the_printed_link_loses_only_its_tracking():
    assert cleaned("http://www.a.example/x/?b=%20&utm_id=1&a=2#part") == "http://www.a.example/x/?b=%20&a=2#part"


@pytest.mark.parametrize("url", ["javascript:alert(1)", "file:///x", "http://", "http://[", "http://a:x/", "/path"])
def test_only_http_and_https_addresses_are_the_web(url):
    assert not is_web(url)


ODD_TEXT = st.text(alphabet="aé2F/:?#!&=%+@[ ")


@given(ODD_TEXT | ODD_TEXT.map("https://a.example/{}".format))
def test_any_text_has_an_id_and_canonical_is_settled(text):
    assert len(article_id(text)) == 12
    assert canonical(canonical(text)) == canonical(text)
