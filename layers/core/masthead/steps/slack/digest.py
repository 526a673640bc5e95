"""The weekday digest. What could not be posted today is part of the next one."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from masthead.domain.articles.article import Article
from masthead.domain.slack.digest import Digest, digest
from masthead.domain.slack.remarks import Subject
from masthead.domain.values import counted
from masthead.render.slack import day
from masthead.steps.slack.posting import Poster, post_once, report_doubts
from masthead.store.slack import Perishable

LOOK_BACK = dt.timedelta(days=7)
TO_POST = 15  # seconds: with less left, a post could be cut off between its claim and its answer


@dataclass(frozen=True)
class Morning:
    present: dt.datetime
    failures: Sequence[str]  # a line for each failing feed
    broken: str | None  # why the reading did not finish

    @property
    def edition(self) -> str:
        """A morning that broke and was then tried again has two."""
        return f"{self.present.date()}#partial" if self.broken else str(self.present.date())


def post_breakage(poster: Poster, morning: Morning) -> None:
    if morning.broken:
        date = morning.present.date()
        message = day.broken(date, morning.broken, morning.failures, poster.stack)
        post_once(poster, f"broken#{date}", message, f"Word that the reading of {date} failed: {morning.broken}")


def post_digest(poster: Poster, morning: Morning, *, relevance: int, size: int) -> str:
    """The digest is stored, so that a rerun finishes the same one whatever has been marked or read since."""
    today = poster.channel.digests.get(morning.edition) or _post_summary(poster, morning, relevance, size)
    posted = 0
    for article in filter(None, map(poster.context.articles.get, today.shown)):
        if poster.context.seconds_left() < TO_POST:
            return f"Posted {counted(posted, 'article')} in Slack before time ran short."
        what = f"“{article.title[:200]}”. To mark it up, paste its link: {article.url}"
        about = Subject(articles={article.url: article.id})
        posted += post_once(poster, f"article#{article.id}", day.card(article), what, about=about)
    return f"Posted {counted(posted, 'article')} in Slack.{report_doubts(poster)}"


def _post_summary(poster: Poster, morning: Morning, relevance: int, size: int) -> Digest:
    context, channel, date = poster.context, poster.channel, morning.present.date()
    waiting = {article.id for article in context.articles.pending()}
    recent = [a for a in context.articles.seen(morning.present - LOOK_BACK) if not a.backlog and a.id not in waiting]
    shown = {article.id for article in recent if channel.posts.get(f"article#{article.id}")}
    fresh = [article for article in recent if article.id not in shown and _awaits_telling(poster, article)]
    known = {article.story for article in recent if article.id in shown or context.marks.on(article.id).at}
    earlier = channel.digests.values(str(date))
    today = digest(fresh, known, relevance, max(0, size - sum(len(edition.shown) for edition in earlier)))
    if morning.broken and not today.classified:
        return today  # word of the breakage is all that there is to say

    failures = () if morning.broken else morning.failures  # that word names them
    message = day.summary(date, today, len(waiting), failures, again=bool(earlier))
    post_once(poster, f"summary#{morning.edition}", message, f"The summary of {date}.")
    today = channel.digests.update(lambda stored: stored or today, morning.edition)
    for article in fresh:
        if article.id not in today.shown:
            channel.tallied.put(Perishable(), _tally_key(article))
    return today


def _awaits_telling(poster: Poster, article: Article) -> bool:
    settled = article.classification or article.unclassified
    return bool(settled) and poster.channel.tallied.get(_tally_key(article)) is None


def _tally_key(article: Article) -> str:
    """An article that had no text on one day is news again on the day that it is classified."""
    return article.id if article.classification else f"{article.id}#unusable"
