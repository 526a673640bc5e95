from hypothesis import given
from hypothesis import strategies as st

from masthead.adapters.documents.html_text import blocks_from_html, page_from_html
from tests.support.ingest.sites import page, prose

MIXED = (
    "<h2>Step 1. Ask</h2><p>Run <code>make all</code> and <b>wait</b>. It ends.</p>"
    "<pre><code>a = 1\nb = 2</code></pre><ul><li><p>One thing</p></li><li>Two things</li></ul>"
    "<blockquote><p>So they say.</p></blockquote><table><tr><td>Plan</td><td>Price</td></tr></table>"
)
KINDS = [
    ("heading", ("Step 1. Ask",)),
    ("prose", ("Run make all and wait.", "It ends.")),
    ("code", ("a = 1", "b = 2")),
    ("item", ("One thing",)),
    ("item", ("Two things",)),
    ("quote", ("So they say.",)),
    ("row", ("Plan | Price",)),
]


def read(blocks):
    return [(block.kind, block.sentences) for block in blocks]


def test_only_paragraphs_pass_as_prose():
    assert read(blocks_from_html(MIXED)) == KINDS


def test_a_page_keeps_its_kinds_and_loses_its_menus():
    found = page_from_html(page(prose(1, 2) + MIXED + prose(2, 2), title="Asking"))
    assert found.title == "Asking"
    assert read(found.blocks)[2:-2] == KINDS


def test_scripts_go_and_the_text_round_them_stays():
    html = "Caf&eacute;<script>x()</script> open<!-- no -->.<br><br>Late</body></html><p>Later\x00"
    assert [block.sentences for block in blocks_from_html(html)] == [("Café open.",), ("Late",), ("Later",)]


def test_an_email_laid_out_in_a_table_is_prose():
    email = f"<table><tr><td></td><td>{prose(1)}</td></tr></table>"
    assert {block.kind for block in blocks_from_html(email)} == {"prose"}


def test_a_page_with_nothing_on_it_has_no_blocks():
    assert page_from_html("").blocks == page_from_html("<html><body></body></html>").blocks == ()


@given(st.lists(st.sampled_from(["<p>", "</p>", "<tr>", "<td>", "</table>", "<pre>", "<", "&#0;", "a. B", "\ud800"])))
def test_tag_soup_gives_no_empty_block(pieces):
    assert all(block.sentences and all(block.sentences) for block in blocks_from_html("".join(pieces)))
