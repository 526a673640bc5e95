"""What a feed's entries mean: which article each one is, whose it is, and whether it is news."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from masthead.domain.articles.addresses import article_id, host, section_id, site
from masthead.domain.articles.article import Article
from masthead.domain.articles.documents import Block
from masthead.domain.ingest.feeds import Feed
from masthead.domain.ingest.versions import Version, is_another_article
from masthead.domain.values import fingerprint

BACKLOG_AGE = dt.timedelta(days=7)
_TITLES_ON_A_SHARED_LINK = 3  # two may be one article, before and after its headline was edited
_GATHERERS = {"inoreader.com", "google.com", "news.google.com", "news.ycombinator.com"}
_LONG_AGO = dt.datetime.min.replace(tzinfo=dt.UTC)


@dataclass(frozen=True)
class Entry:
    """An article as its source gives it."""

    title: str
    url: str = ""  # a cleaned web address, a local one, or nothing
    unresolved: str = ""  # a relative link in a file, which has no address to resolve it against
    guid: str = ""
    author: str = ""
    publisher: str = ""  # where a source that gathers others' articles names it
    published: dt.datetime | None = None
    html: str = ""
    summary_only: bool = False  # the source does not claim that `html` is the whole article
    whole_text: tuple[Block, ...] | None = None  # a mail's or a file's, in place of `html`; no page is fetched for it
    saved: dt.datetime | None = None  # when the curator saved it, which marks it up
    note: str = ""  # the curator's

    @property
    def body(self) -> str:
        return self.html or " ".join(sentence for block in self.whole_text or () for sentence in block.sentences)

    def came_between(self, present: dt.datetime, clock: dt.datetime) -> bool:
        """Whether a past `present` is too early for it. A date after the clock is a mistake, and says nothing."""
        moment = self.saved or self.published
        return moment is not None and present < moment <= clock


@dataclass(frozen=True)
class Contents:
    title: str
    home: str  # the site that the feed speaks for
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Candidate:
    """An entry, and the article that it is unless the store knows it already."""

    entry: Entry
    article: Article
    has_page: bool  # its link leads to this article and no other
    alias: str = ""  # a second id, from its headline and date, by which it is found when its link changes


def candidates(
    contents: Contents, feed: Feed, present: dt.datetime, publishers: Mapping[str, str]
) -> Iterator[Candidate]:
    """One for each article in the feed. Articles that share a link come oldest first."""
    own_sites = _own_sites(contents, feed)
    articles = list(_articles(contents, feed))
    aliases = Counter(_alias(entry) for _, entry in articles)
    newest = dict(articles)
    for identity, entry in articles:
        at = site(entry.url)
        is_own = not at or any(f".{at}".endswith(f".{own}") or own.endswith(f".{at}") for own in own_sites)
        name = publishers.get(at) or entry.publisher or (is_own and (feed.title or contents.title))
        article = Article(
            id=identity,
            story=identity,
            url=entry.url or contents.home,
            title=entry.title,
            publisher=name or at or site(feed.url) or "Unknown publisher",
            author=entry.author,
            published=entry.published and min(entry.published, present),
            first_seen=present,
            feeds=(feed.address,),
            backlog=is_backlog(entry, present, first_reading=feed.last_full is None),
            revision=fingerprint(entry.title, entry.body, length=12),
        )
        has_page = bool(at) and identity == article_id(entry.url) and newest[identity] is entry
        alias = _alias(entry)
        yield Candidate(entry, article, has_page, alias if aliases[alias] == 1 else "")


def is_backlog(entry: Entry, present: dt.datetime, *, first_reading: bool) -> bool:
    if entry.saved:
        return False
    return present - entry.published > BACKLOG_AGE if entry.published else first_reading


def _articles(contents: Contents, feed: Feed) -> Iterator[tuple[str, Entry]]:
    """The entries with their ids. Where two are one article, the later one speaks for it."""
    same_link: dict[str, list[Entry]] = defaultdict(list)
    for entry in contents.entries:
        same_link[article_id(entry.url)].append(entry)
    same_id: dict[str, list[Entry]] = defaultdict(list)
    for entries in same_link.values():
        for identity, entry in _identified(entries, contents, feed):
            same_id[identity].append(entry)
    for identity, entries in same_id.items():
        entries.reverse()  # among equal dates, a feed lists the newest first
        oldest_first = sorted(entries, key=lambda entry: entry.published or _LONG_AGO)
        for earlier, later in pairwise(oldest_first):
            if is_another_article(_version(earlier), _version(later)):
                yield identity, earlier
        yield identity, oldest_first[-1]


def _identified(same_link: Sequence[Entry], contents: Contents, feed: Feed) -> list[tuple[str, Entry]]:
    """An article is its link. Guids change and repeat, so one is used only where the link tells nothing apart."""
    link = same_link[0].url
    titles = {entry.title for entry in same_link}
    if len(titles) > 1 and len({entry.url.partition("#")[2] for entry in same_link}) == len(same_link):
        return [(section_id(entry.url) if "#" in entry.url else article_id(link), entry) for entry in same_link]
    is_home = article_id(link) == article_id(contents.home)
    if link and not is_home and len(titles) < _TITLES_ON_A_SHARED_LINK:
        return [(article_id(link), entry) for entry in same_link]
    guids = Counter(entry.guid for entry in same_link)
    names = [e.guid if e.guid and guids[e.guid] == 1 else f"{e.title} {e.published}" for e in same_link]
    scope = site(contents.home) or feed.key
    return [(fingerprint(scope, name, length=12), entry) for name, entry in zip(names, same_link, strict=True)]


def _version(entry: Entry) -> Version:
    return Version(entry.title, entry.published, entry.body)


def _alias(entry: Entry) -> str:
    """Without a date, a headline says too little, and the link may differ only in its query."""
    if not host(entry.url):
        return ""
    when_or_where = entry.published.isoformat() if entry.published else entry.url.partition("?")[0]
    return fingerprint(site(entry.url), entry.title, when_or_where, length=16)


def _own_sites(contents: Contents, feed: Feed) -> set[str]:
    """The sites whose articles go under the feed's name. A reader's folder or a news search has none."""
    declared = {site(contents.home), site(feed.url)}
    linked = {site(entry.url) for entry in contents.entries if entry.url}
    if declared & _GATHERERS:
        return set()
    return declared | linked if len(linked) == 1 else declared
