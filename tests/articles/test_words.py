import pytest

from masthead.adapters.models.extractive.classifying import description
from masthead.adapters.models.extractive.reading import read
from masthead.domain.articles.documents import Block, Document
from masthead.domain.articles.sentences import split_sentences
from masthead.domain.panel.panel import Panel, Pillar
from tests.support.week import shipped

PILLARS = (
    Pillar(name="Pricing", terms=("価格", "値上げ", "サブスクリプション", "价格", "涨价", "订阅")),
    Pillar(name="Hiring", terms=("採用", "面接", "招聘", "面试")),
)
PANEL = Panel(**dict(shipped()) | {"pillars": PILLARS})


def article(text):
    return Document(title="News", publisher="Harbour Notes", blocks=(Block(sentences=tuple(split_sentences(text))),))


@pytest.mark.parametrize(
    ("text", "pillar"),
    [
        ("同社はサブスクリプションの価格を四月に改定した。値上げの後も解約率は変わらなかった。", "Pricing"),
        ("同社は営業職の採用を四月に増やした。面接の回数は半分になった。", "Hiring"),
        ("这家公司在四月调整了订阅服务的价格。涨价之后客户流失率没有变化。", "Pricing"),
        ("这家公司在四月扩大了销售人员的招聘。面试的次数减少了一半。", "Hiring"),
    ],
)
def test_an_article_with_no_spaces_has_terms_and_can_be_quoted(text, pillar):
    assert description(article(text), PANEL).pillar == pillar
    assert read(article(text)).quotable
