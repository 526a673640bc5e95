import pytest

from masthead.adapters.documents.html_text import blocks_from_html as blocks
from masthead.domain.articles.addresses import ADDRESS_LIMIT
from masthead.domain.articles.article import Article
from masthead.domain.articles.documents import Block
from masthead.domain.articles.text import WORD_LIMIT, document, is_teaser, page_is_better, words
from masthead.ports import ITEM_LIMIT
from tests.support.ingest.sites import PRESENT, prose

LONGEST = Article(id="a", story="a", url="𝕩" * ADDRESS_LIMIT, title="𝕩" * 300, publisher="𝕩" * 300, first_seen=PRESENT)
WALL = "<p>We and our partners store cookies on your device. Give your consent, or read our privacy policy first.</p>"


@pytest.mark.parametrize("ending", ["and so […]", "<a>Read more</a>", "Continue reading on Ledger »"])
def test_long_text_that_trails_off_is_a_teaser(ending):
    assert is_teaser(blocks(prose(1) + ending), summary_only=False)


def test_a_short_post_is_whole_when_the_feed_gives_it_as_content():
    assert not is_teaser(blocks(prose(1, 3)), summary_only=False)
    assert is_teaser(blocks(prose(1, 3)), summary_only=True)


@pytest.mark.parametrize("page", [WALL * 3, WALL * 40, prose(1, 1) + WALL * 2, prose(1, 1), ""], ids=len)
def test_a_wall_or_the_teaser_again_is_no_better(page):
    assert not page_is_better(blocks(page), blocks(prose(1, 1)), "Quota")


def test_a_free_article_may_be_about_cookies_or_ask_for_subscribers():
    assert page_is_better(blocks(WALL * 9), blocks("Cookies, consent and privacy."), "The end of cookies")
    assert page_is_better(blocks(prose(1, 3) + "Subscribe to continue reading us."), blocks(prose(1, 1)), "Quota")


def test_an_article_is_cut_at_the_limit_and_marked():
    text = document(LONGEST, blocks(prose(1, 400)), partial=False)
    assert text.cut
    assert WORD_LIMIT - 15 < words(text.blocks) <= WORD_LIMIT
    assert not document(LONGEST, blocks(prose(1)), partial=False).cut


@pytest.mark.parametrize("sentence", ["𝕩" * 1_000, "價" * 500, '"\\' * 499, "a"], ids=len)
def test_a_document_fits_an_item_whatever_its_script(sentence):
    text = document(LONGEST, [Block(kind="heading", sentences=(sentence,))] * 12_000, partial=False)
    assert text.cut
    assert len(text.model_dump_json().encode()) <= ITEM_LIMIT
