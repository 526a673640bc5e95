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
        ["We use Node.js and www.Fernlow.Example... and more.", "Prices fell.[3]", "Then they rose."],
        ["It costs $320 a year.[^1]", "Churn fell to 4%.²", "Renewals rose."],
        ["Quillby booked revenue of Rs. 500 crore, approx. $60 million.", "It grew by 3.", "Then it fell."],
        ["Der Umsatz stieg am 3. Oktober um 5 Prozent.", "Im 4. Quartal sind es ca. 5 Mio. Euro, z. B. in Köln."],
        ["La Sra. García pagó por el plan.", "Es caro."],
        ["“We grew. We hired,” said Ida Brandt.", "She left in May."],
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


@pytest.mark.parametrize("marks", ["“”", '""'])
def test_a_long_quotation_is_cited_by_its_sentences(marks):
    sentences = [f"We sold {number} seats in that month alone." for number in range(200)]
    quoted = [marks[0] + sentences[0], *sentences[1:-1], sentences[-1] + marks[1], "Then she left."]
    assert split_sentences(" ".join(quoted)) == quoted
    assert split_sentences(" ".join(quoted[:19] + quoted[-2:])) == quoted[:19] + quoted[-2:]
