"""Which articles a week's panel reads."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import islice

from masthead.domain.articles.article import Article
from masthead.domain.articles.marks import Mark
from masthead.domain.panel.panel import Rules
from masthead.domain.runs.current import by_issue
from masthead.domain.runs.run import Departure, Exit, RunState, Source

POOL_LIMIT = 1_500
TRIAL_DAYS = 5  # an unapproved run more recent than this is a trial, and uses up no stories
MARK_LIFE = 3  # issues may pass over a marked-up article before the mark lapses


def earlier_issues(states: Iterable[RunState], panel: str, today: dt.date) -> list[RunState]:
    """One run for each earlier date that counts as an issue, oldest first."""
    counted = []
    for issue in by_issue(state for state in states if state.panel == panel and state.date < today):
        if issue.approved:
            counted.append(issue.approved)
        elif issue.current and issue.current.decision is None and (today - issue.date).days >= TRIAL_DAYS:
            counted.append(issue.current)
    return counted


def without_trials(issues: Sequence[RunState]) -> list[RunState]:
    """Leave out each unapproved run that another followed within days. Both read the same week, and a week
    teaches once."""
    kept: list[RunState] = []
    for issue in reversed(issues):
        if not kept or issue.decision == "approved" or (kept[-1].date - issue.date).days >= TRIAL_DAYS:
            kept.append(issue)
    return kept[::-1]


def window_start(issues: Sequence[RunState], present: dt.datetime, rules: Rules) -> dt.datetime:
    """The week holds what was first seen after this moment."""
    if not issues:
        return present - dt.timedelta(days=rules.first_issue_days)
    return max(issues[-1].cutoff, present - dt.timedelta(days=rules.look_back_days))


def came_within(article: Article, start: dt.datetime, present: dt.datetime) -> bool:
    """A past week also holds what came out in it and was first seen afterwards."""
    moment = article.first_seen if article.first_seen <= present else article.published
    return moment is not None and start < moment <= present


def carries(mark: Mark, issues: Sequence[RunState]) -> bool:
    """Whether a mark brings its article into the pool from outside the week.

    Marking up ignores age, but not for ever, or old marks would fill every shortlist. A note alone carries
    an article only if no issue has seen it yet.
    """
    if mark.at is None or mark.down:
        return False
    since = (issue for issue in reversed(issues) if issue.frozen_at > mark.at)
    seen_by = len(list(islice(since, MARK_LIFE)))
    return seen_by < MARK_LIFE if mark.up else seen_by == 0


@dataclass(frozen=True)
class Pool:
    sources: list[Source]
    departures: dict[str, Departure]  # by article id
    feeds: int = 0  # how many supplied the articles, in the pool or out of it

    @property
    def exits(self) -> dict[str, Exit]:
        return {article: departure.exit for article, departure in self.departures.items()}


def pool(
    articles: Iterable[Article],
    marks: Mapping[str, Mark],
    issues: Sequence[RunState],
    rules: Rules,
    already_run: Set[str] = frozenset(),
) -> Pool:
    """Sort the week's articles into one source a story, and the reason that each of the rest is out.

    What was `already_run` before Masthead may have been linked only in passing, so marking it up brings it back.
    """
    printed = {story for issue in issues for story in issue.stories}
    stories: dict[str, list[Article]] = defaultdict(list)
    for article in sorted(articles, key=lambda article: (article.first_seen, article.id)):
        stories[article.story].append(article)

    sources: list[Source] = []
    exits: dict[str, Exit] = {}
    for story, copies in stories.items():
        mark = story_mark(marks.get(copy.id, Mark()) for copy in copies)
        has_run = story in printed or (not mark.up and any(copy.id in already_run for copy in copies))
        outs = {copy.id: "printed" if has_run else _exit(copy, mark, rules) for copy in copies}
        eligible = [copy for copy in copies if not outs[copy.id]]
        if eligible:
            chosen = min(eligible, key=lambda copy: (not marks.get(copy.id, Mark()).up, copy.id != story))
            others = tuple(copy.id for copy in copies if copy is not chosen)
            sources.append(as_source(chosen, mark, others))
            exits |= dict.fromkeys(others, "copy")
        else:
            exits |= {article: out for article, out in outs.items() if out}
    feeds = {feed for copies in stories.values() for copy in copies for feed in copy.feeds}
    departures = {
        copy.id: Departure(exit=exits[copy.id], title=copy.title, publisher=copy.publisher, url=copy.url)
        for copies in stories.values()
        for copy in copies
        if copy.id in exits
    }
    return Pool(sorted(sources, key=lambda source: source.id), departures, len(feeds))


def as_source(article: Article, mark: Mark, copies: tuple[str, ...] = ()) -> Source:
    if article.document is None:
        raise ValueError(f"{article.url} has no text")
    return Source(
        id=article.id,
        document=article.document,
        title=article.title,
        publisher=article.publisher,
        url=article.url,
        story=article.story,
        copies=copies,
        feeds=article.feeds,
        published=article.published,
        classification=article.classification,
        mark=mark,
    )


def story_mark(marks: Iterable[Mark]) -> Mark:
    """A mark on any copy is a mark on the story. Up beats down: marking a reprint down only tidies."""
    made = [mark for mark in marks if mark.at]
    if len(made) < 2:
        return made[0] if made else Mark()
    strongest = max(made, key=lambda mark: (mark.up, mark.down))
    note, pairs = "\n".join(mark.note for mark in made if mark.note), [other for mark in made for other in mark.pairs]
    return Mark(vote=strongest.vote, note=note, pairs=tuple(pairs), at=strongest.at)


def _exit(article: Article, mark: Mark, rules: Rules) -> Exit | None:
    wanted = mark.up or bool(mark.note)
    if mark.down:
        return "marked_down"
    if article.backlog and not wanted:
        return "backlog"
    if article.document is None:
        return "no_text"
    if wanted:
        return None
    if article.classification is None:
        return "unclassified"
    return "off_topic" if article.classification.relevance < rules.relevance else None
