"""What an entry or a page changes in the store. These rules decide; `steps.ingest` reads and writes."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace

from masthead.domain.articles.article import NO_TEXT, Article
from masthead.domain.articles.documents import Block, Document
from masthead.domain.articles.text import document, is_teaser, page_is_better, trails_off
from masthead.domain.ingest.entries import Candidate
from masthead.domain.ingest.versions import Version, is_another_article, say_the_same
from masthead.domain.values import fingerprint


@dataclass(frozen=True)
class Update:
    """An article and its text, as they are to be stored."""

    article: Article
    text: Document | None
    is_news: bool = False  # it has yet to be given its story and queued for classification
    wants_page: bool = False
    aliases: tuple[str, ...] = ()  # other ids that are to lead to it

    @property
    def lacks_text(self) -> bool:
        return self.text is None or self.text.partial

    @property
    def version(self) -> Version:
        return Version(self.article.title, self.article.published, self.text.text if self.text else "")


def adds_nothing(candidate: Candidate, known: Article) -> bool:
    """True of most entries on most mornings, and found without reading any text."""
    (feed,) = candidate.article.feeds
    if feed not in known.feeds or (candidate.entry.saved and known.backlog):
        return False
    return feed != known.feeds[0] or candidate.article.revision == known.revision


def decide(candidate: Candidate, blocks: Sequence[Block], *, by_link: Update | None, by_alias: Update | None) -> Update:
    """`blocks` is the entry's text. The last two are the known articles that it may be."""
    new = _as_new(candidate, blocks)
    if by_alias and say_the_same(by_alias.version, new.version):
        return _seen_again(by_alias, new, candidate)
    if by_link is None:
        return new
    if by_link.article.feeds[:1] == new.article.feeds and is_another_article(by_link.version, new.version):
        return _at_a_reused_link(new, by_link.article)
    return _seen_again(by_link, new, candidate)


def as_news(known: Update, present: dt.datetime, *, has_page: bool) -> Update:
    """Backlog that is wanted after all."""
    return replace(known, article=known.article.as_news(present), is_news=True, wants_page=has_page)


def renamed(update: Update, title: str, publisher: str) -> Update:
    """Under the curator's names for it, where they gave any."""
    old = update.article
    article = old.edited(title or old.title, "", old.revision).credited_to(publisher or old.publisher, "")
    return replace(update, article=article, text=update.text and _text_of(article, update.text))


def with_page(update: Update, blocks: Sequence[Block], failure: str = "") -> Update:
    """With its page's text, if that is better than what it has."""
    article = update.article
    if page_is_better(blocks, update.text.blocks if update.text else (), article.title):
        text = document(article, blocks, partial=trails_off(blocks))
        return replace(update, article=article.read_from_page(), text=text)
    if update.text:
        return update
    reason = f"Its page gave no text: {failure or 'no article was found on it'}."
    return replace(update, article=article.not_classified(reason))


def _as_new(candidate: Candidate, blocks: Sequence[Block]) -> Update:
    entry, article = candidate.entry, candidate.article
    is_whole = entry.whole_text is not None
    partial = not is_whole and is_teaser(blocks, summary_only=entry.summary_only)
    return Update(
        article if blocks else article.not_classified(NO_TEXT),
        document(article, blocks, partial=partial) if blocks else None,
        is_news=not article.backlog,
        wants_page=candidate.has_page and not is_whole,
        aliases=(candidate.alias,) if candidate.alias else (),
    )


def _at_a_reused_link(new: Update, earlier: Article) -> Update:
    """The first article keeps the link's id, and the link leads to the latest."""
    article = new.article
    identity = fingerprint(article.id, article.revision, str(article.published), length=12)
    is_latest = not (article.published and earlier.published) or article.published > earlier.published
    aliases = (*new.aliases, article.id) if is_latest else new.aliases
    return replace(new, article=article.under_id(identity), aliases=aliases)


def _seen_again(known: Update, new: Update, candidate: Candidate) -> Update:
    (feed,) = new.article.feeds
    if feed not in known.article.feeds:
        update = _in_another_feed(known, new)
    elif feed == known.article.feeds[0]:
        update = _edited(known, new)
    else:
        update = known
    update = replace(update, aliases=known.aliases + new.aliases)
    if candidate.entry.saved and known.article.backlog:
        return as_news(update, new.article.first_seen, has_page=new.wants_page)
    if update.text and not known.text and not known.article.backlog:
        return replace(update, is_news=True, wants_page=new.wants_page)
    return update


def _in_another_feed(known: Update, new: Update) -> Update:
    """It may carry all of what the first one only teased."""
    article = known.article.carried_by(new.article.feeds[0], new.article.revision)
    if new.text and (known.text is None or (known.text.partial and not new.text.partial)):
        article = article.credited_to(new.article.publisher, new.article.author)
        return replace(known, article=article, text=_text_of(article, new.text))
    return replace(known, article=article)


def _edited(known: Update, new: Update) -> Update:
    """An edited teaser does not displace the page or the whole text."""
    article = known.article.edited(new.article.title, new.article.author, new.article.revision)
    has_more = known.text is not None and (article.from_page or not known.text.partial)
    text = known.text if new.text is None or (new.text.partial and has_more) else new.text
    return replace(known, article=article, text=text and _text_of(article, text))


def _text_of(article: Article, text: Document) -> Document:
    """The same words under the article's title and byline."""
    return Document(**dict(document(article, text.blocks, partial=text.partial)) | {"cut": text.cut})
