"""What a feed's entries mean: which article each one is, whose it is, and whether it is news."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from masthead.domain.articles.addresses import article_id, section_id, site
from masthead.domain.articles.article import Article
from masthead.domain.ingest.feeds import Feed
from masthead.domain.values import fingerprint

BACKLOG_AGE = dt.timedelta(days=7)
_TITLES_ON_A_SHARED_LINK = 3  # two may be one article, before and after its headline was edited
_GATHERERS = {"inoreader.com", "google.com", "news.google.com", "news.ycombinator.com"}


@dataclass(frozen=True)
class Entry:
    title: str
    url: str = ""  # a cleaned web address, or nothing
    unresolved: str = ""  # a relative link in a file, which has no address to resolve it against
    guid: str = ""
    author: str = ""
    published: dt.datetime | None = None
    html: str = ""
    summary_only: bool = False  # the feed does not claim that `html` is the whole article
    source: str = ""  # the publisher, where a feed that gathers others' articles names it


@dataclass(frozen=True)
class Contents:
    title: str
    home: str  # the site that the feed speaks for
    entries: tuple[Entry, ...]

    def postdates(self, present: dt.datetime, clock: dt.datetime) -> bool:
        """Whether the whole feed was written well after `present`, which is then a mistyped date, not the past."""
        dates = [entry.published for entry in self.entries]
        return len(dates) > 2 and all(date and present + BACKLOG_AGE < date <= clock for date in dates)


@dataclass(frozen=True)
class Sighting:
    """An entry, and the article that it would be if this were the first sight of it."""

    entry: Entry
    article: Article
    has_page: bool  # its link leads to this article and no other


def sightings(
    contents: Contents, feed: Feed, present: dt.datetime, publishers: Mapping[str, str]
) -> Iterator[Sighting]:
    """One for each article in the feed. Where two entries are one article, the later one speaks for it."""
    own_sites = _own_sites(contents, feed)
    same_link: dict[str, list[Entry]] = defaultdict(list)
    for entry in contents.entries:
        same_link[article_id(entry.url)].append(entry)
    latest: dict[str, Entry] = {}
    for entries in same_link.values():
        for identity, entry in _identified(entries, contents, feed):
            if identity not in latest or _is_later(entry, latest[identity]):
                latest[identity] = entry
    for identity, entry in latest.items():
        at = site(entry.url)
        is_own = not at or any(f".{at}".endswith(f".{own}") or own.endswith(f".{at}") for own in own_sites)
        name = publishers.get(at) or entry.source or (is_own and (feed.title or contents.title))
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
            backlog=is_backlog(entry.published, present, first_reading=feed.last_full is None),
            revision=fingerprint(entry.title, entry.html, length=12),
        )
        yield Sighting(entry, article, has_page=bool(entry.url) and identity == article_id(entry.url))


def is_backlog(published: dt.datetime | None, present: dt.datetime, *, first_reading: bool) -> bool:
    return present - published > BACKLOG_AGE if published else first_reading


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


def _is_later(entry: Entry, other: Entry) -> bool:
    return bool(entry.published and other.published and entry.published > other.published)


def _own_sites(contents: Contents, feed: Feed) -> set[str]:
    """The sites whose articles go under the feed's name. A reader's folder or a news search has none."""
    declared = {site(contents.home), site(feed.url)}
    linked = {site(entry.url) for entry in contents.entries if entry.url}
    if declared & _GATHERERS:
        return set()
    return declared | linked if len(linked) == 1 else declared
