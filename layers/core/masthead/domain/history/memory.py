"""What a run remembers: a pure function of the latest issues and of the curator's marks on them."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from pydantic import Field

from masthead.domain.articles.marks import Mark
from masthead.domain.errors import MastheadError
from masthead.domain.history.drift import drift
from masthead.domain.history.summary import IssueSummary, StorySummary, argued, clipped
from masthead.domain.panel.panel import Member, Panel
from masthead.domain.runs.run import Memory
from masthead.domain.values import Value

REMEMBERED = 12  # issues
QUOTED = 8  # issues whose words may be quoted; the older ones count only toward figures
LINES = 3  # of each kind
THEMES = 24
TIRED_FOR = 2  # issues
STARVED_AFTER = 3  # issues
EDITS = 6
TASTE = 6  # marks of each kind
NOTE_EXCERPT = 160  # characters

_ALWAYS = dt.datetime.min.replace(tzinfo=dt.UTC)

Issues = Sequence[IssueSummary]


class Resets(Value):
    """When the curator last had the whole panel, or one member, forget. Nothing is deleted."""

    panel: dt.datetime = _ALWAYS
    members: dict[str, dt.datetime] = Field(default_factory=dict)

    def spared(self, issues: Issues, member: str = "") -> list[IssueSummary]:
        since = max(self.panel, self.members.get(member, _ALWAYS))
        return [issue for issue in issues if issue.frozen_at > since]


def remember(issues: Issues, marks: Mapping[str, Mark], panel: Panel, resets: Resets) -> Memory:
    """`issues` are oldest first. What the extractive model made was printed, and so counts for freshness, but
    its calls were no persona's and its themes are only pillars."""
    issues = resets.spared(issues[-REMEMBERED:])
    held, moderator = argued(issues), panel.moderator.id
    lines = {judge.id: _judge_lines(judge.id, resets.spared(held, judge.id), marks) for judge in panel.judges}
    lines[moderator] = _moderator_lines(resets.spared(held, moderator))
    members = {member: own for member, own in lines.items() if own}
    edits = tuple(edit for issue in _latest(resets.spared(issues, moderator)) for edit in issue.edits)[:EDITS]
    if not panel.rules.freshness:
        return Memory(members=members, edits=edits, themes=_themes(held))
    tired = _latest(issues)[:TIRED_FOR]
    return Memory(
        members=members,
        edits=edits,
        themes=_themes(held),
        theses=_distinct(issue.thesis for issue in _latest(issues)),
        tired_themes=_distinct(issue.lead_theme for issue in tired),
        tired_stories={issue.lead_theme: issue.lead_stories for issue in argued(tired[::-1]) if issue.lead_theme},
        starved_pillars=_starved(issues, panel),
    )


def remembering(panel: Panel, id_or_name: str) -> Member:
    """The member that the curator means, among those who have a memory."""
    members = (*panel.judges, panel.moderator)
    for member in members:
        if id_or_name.strip().casefold() in (member.id.casefold(), member.name.casefold()):
            return member
    raise MastheadError(f"No member {id_or_name!r} has a memory. Name one of: {', '.join(m.id for m in members)}.")


def telling_marks(marks: Mapping[str, Mark], since: dt.datetime) -> list[str]:
    """The articles whose marks steer classification: the latest marked up, marked down and only noted."""
    recent = sorted(((mark.at, article) for article, mark in marks.items() if mark.at and mark.at > since))
    latest = [article for _, article in reversed(recent)]
    return [a for vote in ("up", "down", None) for a in islice((a for a in latest if marks[a].vote == vote), TASTE)]


def taste_line(title: str, mark: Mark) -> str:
    return f"{f'Marked {mark.vote}' if mark.vote else 'Noted'}: “{clipped(title)}”.{_note(mark)}"


def _judge_lines(member: str, issues: Issues, marks: Mapping[str, Mark]) -> tuple[str, ...]:
    """Only the member's own doings. It is never told what others thought or what the panel went on to print,
    which would teach it to agree. Its figures come first, where the prompt has just given its anchors."""
    own = [issue.members[member] for issue in _latest(issues) if member in issue.members]
    calls = (
        f"You {'objected to' if call.objection else 'gave a STRONG_PICK to'} “{call.title}”, at {call.confidence}."
        for week in own
        for call in week.calls
    )
    withdrawals = (
        f"You withdrew your case {'for' if given_up.affirmed else 'against'} this"
        f"{', for want of evidence' if given_up.for_want_of_evidence else ''}: {given_up.proposition}"
        for week in own
        for given_up in week.withdrawals
    )
    stories = (story for issue in _latest(issues) for story in issue.stories)
    overruled = (_overruled(member, story, marks.get(story.article, Mark())) for story in stories)
    kinds = (_distinct(kind)[:LINES] for kind in (calls, withdrawals, overruled))
    return (*_calibration(member, issues), *(line for kind in kinds for line in kind))


def _calibration(member: str, issues: Issues) -> Iterator[str]:
    if (found := drift(member, issues)) is None:
        return
    at_first, lately = found.at_first, found.lately
    if found.too_generous:
        yield (
            f"Hold to your anchors: {lately.strong.rate:.0%} of your latest verdicts were STRONG_PICK, and "
            f"{at_first.strong.rate:.0%} of your earlier ones. About one article in ten deserves it."
        )
    if found.too_sure:
        yield (
            f"Hold to your anchors: your confidence has lately averaged {lately.confidence:.0f}, and earlier "
            f"{at_first.confidence:.0f}. Use the whole scale."
        )


def _overruled(member: str, story: StorySummary, mark: Mark) -> str | None:
    if member in story.backers and (mark.down or story.revised == "dropped"):
        what = "marked it down" if mark.down else "dropped it"
        return f"You backed “{story.title}”, and the curator {what}.{_note(mark)}"
    if member in story.skippers and story.revised != "dropped" and (mark.up or story.revised == "put_in"):
        what = "marked it up" if mark.up else "chose to run it"
        return f"You skipped “{story.title}”, and the curator {what}.{_note(mark)}"
    return None


def _moderator_lines(issues: Issues) -> tuple[str, ...]:
    leads = (
        f"The issue of {issue.date} led with “{issue.lead_theme}”. "
        + (f"Its thesis: {issue.thesis}" if issue.thesis else "It reached no conclusion.")
        for issue in _latest(issues)
        if issue.lead_theme
    )
    disputes = (f"Left unresolved: {dispute}" for issue in _latest(issues) for dispute in issue.open_disputes)
    return (*_distinct(leads)[:LINES], *_distinct(disputes)[:LINES])


def _themes(issues: Issues) -> tuple[str, ...]:
    """The leads come first, since a name is the surest way to know one again."""
    leads = (issue.lead_theme for issue in _latest(issues))
    return _distinct((*leads, *(theme for issue in _latest(issues) for theme in issue.themes)))[:THEMES]


def _starved(issues: Issues, panel: Panel) -> tuple[str, ...]:
    """Longest wait first, in case the shortlist has no seat for them all."""
    if len(issues) < STARVED_AFTER:
        return ()
    last_run = {pillar: number for number, issue in enumerate(issues) for pillar in issue.pillars}
    names = sorted((pillar.name for pillar in panel.pillars), key=lambda name: last_run.get(name, -1))
    return tuple(name for name in names if last_run.get(name, -1) < len(issues) - STARVED_AFTER)


def _latest(issues: Issues) -> Issues:
    """Newest first."""
    return issues[::-1][:QUOTED]


def _distinct(texts: Iterable[str | None]) -> tuple[str, ...]:
    first_spelling: dict[str, str] = {}
    for text in filter(None, texts):
        first_spelling.setdefault(text.casefold(), text)
    return tuple(first_spelling.values())


def _note(mark: Mark) -> str:
    return f" Their note: {clipped(mark.note, NOTE_EXCERPT)}" if mark.note else ""
