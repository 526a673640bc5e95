import pytest
from hypothesis import given
from hypothesis import strategies as st

from masthead.domain.articles.sentences import SENTENCE_LIMIT, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Okafor met J. R. Lund of Acme Inc. on Jan. 5.", "They agreed."],
        ["Revenue rose 3.5% to $1.2m, e.g. Ohio vs. Iowa.", "40% of it renewed."],
        ["It sells in the U.S.", "The U.S. Army buys it."],
        ['She said, "Stop."', '"Why?" he asked.', "(Nobody knew.)", "Really?!"],
        ["1. Call the buyer.", "iPhone users answer."],
        ["We use Node.js and example.com... and more.", "The answer was no.", "Prices fell.[3]", "Then they rose."],
        ["It sold in 2030.", "Éric bought it."],
    ],
)
def test_a_sentence_ends_where_a_reader_would_end_it(sentences):
    assert split_sentences(" \n".join(sentences)) == sentences


def test_scripts_without_spaces_are_split_at_their_own_stops():
    assert split_sentences("价格上涨了。客户走了！") == ["价格上涨了。", "客户走了！"]


def test_text_with_no_stops_is_cited_in_pieces():
    assert max(map(len, split_sentences("word " * 2_000))) <= SENTENCE_LIMIT


@given(st.text(alphabet='aB1 .?"\n。('))
def test_sentences_are_the_text_word_for_word_and_none_is_lost(text):
    sentences = split_sentences(text)
    assert all(sentence and sentence in " ".join(text.split()) for sentence in sentences)
    assert "".join(sentences).replace(" ", "") == "".join(text.split())
