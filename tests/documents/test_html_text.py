import pytest
from hypothesis import given
from hypothesis import strategies as st

from masthead.adapters.documents.html_text import blocks_from_html, page_from_html
from masthead.domain.articles.documents import Document
from masthead.prompts.fencing import numbered
from tests.support.ingest.sites import page, prose

MIXED = (
    "<h2>Step 1. Ask</h2><p>Run <code>make all</code> and <b>wait</b>. It ends.</p>"
    "<pre><code>a = 1\nb = 2</code></pre><ul><li><p>One thing</p></li><li>Two things</li></ul>"
    "<blockquote><p>So they say.</p></blockquote><table><tr><td>Plan</td><td>Price</td></tr></table>"
)
KINDS = [
    ("heading", ("Step 1. Ask",)),
    ("prose", ("Run make all and wait.", "It ends.")),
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


@pytest.fixture(params=["fragment", "page"])
def blocks(request):
    """Every rule below holds in a feed, a file or a mail, and on a fetched page."""
    if request.param == "fragment":
        return blocks_from_html
    return lambda html: page_from_html(page(prose(1, 2) + html + prose(2, 2))).blocks[2:-2]


def said(blocks):
    return [sentence for block in blocks for sentence in block.sentences]


@pytest.mark.parametrize(
    "mark",
    [
        '<sup><a href="#fn1">1</a></sup>',
        '<a href="#note"><sup>a</sup></a>',
        "<sup>12</sup>",
        "<sup>1, 2</sup>",
        "<sup>[3]</sup>",
        '<a class="footnote-anchor" href="https://notes.example/p#footnote-1">1</a>',
        '<span style="vertical-align: super">4</span>',
    ],
)
def test_a_footnotes_mark_never_joins_a_figure_or_hides_a_stop(blocks, mark):
    html = f"<p>Support is $320{mark} a year. Churn fell to 4%.{mark} Renewals rose.</p>"
    assert said(blocks(html)) == ["Support is $320 a year.", "Churn fell to 4%.", "Renewals rose."]


def test_raised_text_that_is_no_footnote_keeps_its_meaning(blocks):
    html = "<p>On the 1<sup>st</sup>, 10<sup>6</sup> m<sup>2</sup> cost $9<sup>99</sup>, as in step <a href='#s'>2</a>."
    assert said(blocks(html)) == ["On the 1st, 10^6 m² cost $9.99, as in step 2."]


@pytest.mark.parametrize(
    "gone",
    [
        "<del>$80</del>",
        "<s>$80</s>",
        '<span style="text-decoration: line-through">$80</span>',
        '<span class="old line-through">$80</span>',
        "<span hidden>$80</span>",
        '<span style="DISPLAY: none">$80</span>',
        '<span style="max-height:0px;overflow:hidden">$80</span>',
        '<span class="preheader">$80</span>',
        "&#847;&zwnj;&nbsp;&#847;&zwnj;&nbsp;",
    ],
)
def test_struck_out_and_hidden_text_is_not_read(blocks, gone):
    assert said(blocks(f"<p>The Team plan costs {gone} <ins>$60</ins> a seat.</p>")) == [
        "The Team plan costs $60 a seat."
    ]


def test_an_article_that_waits_for_a_script_to_show_it_is_read():
    assert said(blocks_from_html("<div hidden><article><p>Churn fell.</p></article></div>")) == ["Churn fell."]


def test_a_date_stays_in_its_sentence_and_a_reading_aid_does_not(blocks):
    html = (
        "<p>It rises on <time>5 January</time> for <q>all</q>.</p><p><ruby>価格<rt>かかく</rt></ruby>を改定した。</p>"
    )
    assert said(blocks(html)) == ["It rises on 5 January for “all”.", "価格を改定した。"]


def test_every_value_in_a_table_stays_under_its_column(blocks):
    html = (
        "<table><tr><th></th><th colspan=2>Seats</th></tr><tr><td rowspan=2>Team</td><td>5</td><td>6</td></tr>"
        "<tr><td>7</td><td>8</td></tr><tr><td>Solo</td><td></td><td><ul><li>One</li><li>Audit log</li></ul></td></tr>"
    )
    rows = ["| Seats | Seats", "Team | 5 | 6", "Team | 7 | 8", "Solo | | One; Audit log"]
    assert said(blocks(f"{html}</table>")) == rows


@pytest.mark.parametrize(
    "html",
    [
        "<blockquote><p>We doubled our prices.</p><cite>Ida Brandt</cite></blockquote>",
        "<blockquote><p>We doubled our prices.</p><footer>— <cite>Ida Brandt</cite></footer></blockquote>",
        "<figure><blockquote>We doubled our prices.</blockquote><figcaption>Ida Brandt</figcaption></figure>",
        "<blockquote><p>We doubled our prices.</p></blockquote><p>– Ida Brandt</p>",
        "<blockquote><p>We doubled our prices. - Ida Brandt</p></blockquote>",
    ],
)
def test_a_quotation_keeps_its_speaker_and_a_prompt_says_so(blocks, html):
    shown = numbered(Document(title="Prices", publisher="Harbour Notes", blocks=blocks(html)))
    assert shown.startswith("(quotation from Ida Brandt) [1] We doubled our prices.")


def test_code_is_not_numbered_but_prose_in_a_fixed_font_is(blocks):
    html = "<pre>if seats > 5:\n    charge(60)  # Per seat.</pre><pre>We signed on\nthe third. It went well.</pre>"
    assert said(blocks(html)) == ["We signed on the third.", "It went well."]
